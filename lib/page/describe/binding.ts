import type { Action } from '../../model/action';
import { withSecrets } from '../../model/secrets';
import type { FoundSecret } from '../../model/value';
import { type CaughtAction, type Deed, PastLimit } from '../caught-action';
import { navigationOf } from '../dom';
import { randomId } from '../random-id';
import { findStakes } from '../stakes/stakes';
import { describePlace, steadyFactsOf } from './target';

/** An action as the worker is told of it. */
export interface DescribedAction {
  action: Action;
  sameAs: string;
  pastLimit?: string;
  secrets?: FoundSecret[];
}

/** Also what the action is bound to: if this differs at the replay, the action is stale. */
export interface Bound {
  described: DescribedAction;
  binding: string;
}

const elementIds = new WeakMap<Element, string>();

/** Seeded by the element's random id, so that it tells nothing of a secret in the text. */
function digest(seed: string, text: string): string {
  let [a, b] = [1, 2];
  const salted = seed + text;
  for (let i = 0; i < salted.length; i++) {
    const code = salted.charCodeAt(i);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul(b + code, 0x5bd1e995) ^ (b >>> 15);
  }
  return `${a}:${b}`;
}

/** What the record holds of an action that cannot be described. */
function standInFor(kind: PastLimit['kind'] | undefined): Deed {
  const target = { role: 'generic', name: '' };
  const form = { method: '', destination: '', purposes: [] };
  if (kind === 'submit') return { kind, target, via: 'script', form, fields: [] };
  if (kind === 'upload') return { kind, target, files: [] };
  return kind ? { kind, target, text: { text: '' } } : { kind: 'click', target, gesture: 'single' };
}

export function bind(caught: CaughtAction): Bound {
  const [{ described, binding }, secrets] = withSecrets(
    () => caught.inItsPage?.(() => bindNow(caught)) ?? bindNow(caught),
  );
  return { described: secrets.length ? { ...described, secrets } : described, binding };
}

function bindNow(caught: CaughtAction): Bound {
  const { element } = caught;
  const id = elementIds.get(element) ?? randomId();
  elementIds.set(element, id);
  const place = describePlace();
  try {
    const { deed, values } = caught.describe();
    const { stakes, identity } = findStakes(deed, element);
    const facts = [
      deed.kind,
      location.pathname,
      // A new entry is another view. Sites replace the entry to mirror a search or the scrolling.
      navigationOf()?.currentEntry?.key,
      element.isConnected,
      'target' in deed && steadyFactsOf(deed.target, element),
    ];
    const binding = JSON.stringify([facts, values, identity]);
    return {
      described: { action: { ...deed, place, stakes }, sameAs: digest(id, binding) },
      binding,
    };
  } catch (error) {
    const isPast = error instanceof PastLimit;
    const pastLimit = isPast ? error.message : 'the page kept the gate from describing the action';
    const action: Action = { ...standInFor(isPast ? error.kind : undefined), place };
    return { described: { action, sameAs: digest(id, pastLimit), pastLimit }, binding: randomId() };
  }
}
