// The build moves all that this file imports into the function's body (scripts/enclose.ts), so an
// idle frame sets none of it up. Each call makes those modules anew, with state of their own.
import { hearStack } from './catch/call-stack';
import { createFrame } from './frame';
import { noteEdit, tellKeptSecrets } from './typed-secrets';

export const loadFrame = () => ({ createFrame, hearStack, noteEdit, tellKeptSecrets });
