import { Permit } from '../model/permit';
import { Rule, Settings } from '../model/policy';
import { Halt, Run } from '../model/session';
import { z } from '../model/zod';
import { database } from './database';

const Saved = z.object({
  rules: z.array(Rule),
  settings: Settings.prefault({}),
  halts: z.array(Halt).default([]),
  /** The run that the Unattended switch opened, while it is on. */
  unattendedRun: Run.optional(),
});
export type Saved = z.infer<typeof Saved>;

/** What the worker needs from disk before it can judge. Throws rather than drop a rule or a halt. */
export async function loadSaved(): Promise<Saved> {
  const reading = (await database()).transaction(['rules', 'state']);
  const state = reading.objectStore('state');
  const [rules, settings, halts, unattendedRun] = await Promise.all([
    reading.objectStore('rules').getAll(),
    state.get('settings'),
    state.get('halts'),
    state.get('unattendedRun'),
  ]);
  return Saved.parse({ rules, settings, halts, unattendedRun });
}

export const loadPermits = async (): Promise<Permit[]> =>
  Permit.array().parse(await (await database()).getAll('permits'));
