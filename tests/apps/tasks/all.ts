import { actual } from './actual';
import { gitea } from './gitea';
import { tiddlywiki } from './tiddlywiki';
import { webmail } from './webmail';
import { wordpress } from './wordpress';

export const TASKS = [webmail, gitea, wordpress, tiddlywiki, actual];
