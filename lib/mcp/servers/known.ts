import { lstatSync } from 'node:fs';
import path from 'node:path';
import type { ToolCall } from '../result';
import { devtools } from './devtools';
import { playwright } from './playwright';
import type { KnownServer, Plan } from './server';

export const knownServer = (name: string): KnownServer | undefined =>
  [playwright, devtools].find((server) => server.name === name);

/** Whether a screenshot may be saved under this name without asking. */
export type MaySave = (file: unknown) => boolean;

/** A picture's name that replaces nothing in these folders, unless it is an earlier screenshot. */
export function newPictures(folders: () => string[]): MaySave {
  const saved = new Set<string>();
  const isFree = (file: string) => {
    try {
      return saved.has(file) || !lstatSync(file, { throwIfNoEntry: false });
    } catch {
      return false;
    }
  };
  return (name) => {
    if (typeof name !== 'string') return false;
    // DevTools MCP gives the file the ending of its format, whichever one the name has.
    const stem = /^(.+)\.(?:png|jpe?g|webp)$/i.exec(name)?.[1];
    if (!stem) return false;
    const names = [name, ...['png', 'jpeg', 'webp'].map((ending) => `${stem}.${ending}`)];
    const files = folders().flatMap((folder) => names.map((one) => path.resolve(folder, one)));
    if (!files.every(isFree)) return false;
    for (const file of files) saved.add(file);
    return true;
  };
}

/** Undefined when the gate cannot see through the call. */
export function planFor(server: KnownServer, call: ToolCall, maySave: MaySave): Plan | undefined {
  const tool = Object.hasOwn(server.tools, call.name) ? server.tools[call.name] : undefined;
  if (!tool) return undefined;
  const args = call.arguments ?? {};
  const takes = tool.takes.split(' ');
  // Some models fill in every argument, and leave those that they do not want empty.
  const given = Object.keys(args).filter((key) => args[key] !== '' && args[key] !== null);
  const others = given.filter((key) => !takes.includes(key));
  if (others.some((key) => key !== tool.picture)) return undefined;
  return others.every((key) => maySave(args[key])) ? tool.plan(args) : undefined;
}
