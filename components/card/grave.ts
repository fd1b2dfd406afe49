import type { ActionRecord } from '../../lib/model/record';
import { permitAskedBy } from '../../lib/ui/drafts';

const GRAVE = ['destroy', 'money', 'security'] as const;

/** The effect that a card warns of. A request for a permit has that of what it would permit. */
export function graveEffectOf(steps: Pick<ActionRecord, 'action' | 'effect'>[]) {
  const effects = steps.map(({ action, effect }) => permitAskedBy(action)?.effect ?? effect);
  return GRAVE.find((effect) => effects.includes(effect));
}
