import type { Place } from '../model/action';
import { z } from '../model/zod';
import type { Revisable } from './core/pending-action';

/** As much of a bad message as it takes to end its action. */
export const Envelope = z.object({
  type: z.string().catch(''),
  id: z.string().max(200),
  session: z.string().optional().catch(''),
});

/** Stands in for an action that failed validation, so that it is denied, recorded and answered. */
export function unreadable(id: string, place: Place, error: z.ZodError): Revisable {
  const [issue] = error.issues;
  const where = issue?.path.join('.').slice(0, 100) || 'the message';
  return {
    action: { kind: 'tool', place, name: 'unreadable action', arguments: { text: '' } },
    sameAs: id,
    version: 0,
    pastLimit: `the gate could not read the action (${where}: ${issue?.code})`,
  };
}
