import { actual } from './actual';
import { gitea } from './gitea';
import { mediawiki } from './mediawiki';
import { tiddlywiki } from './tiddlywiki';
import { webmail } from './webmail';
import { wordpress } from './wordpress';

export const TASKS = [webmail, gitea, wordpress, tiddlywiki, actual, mediawiki];
