import { type Effect, isGrave } from '../../model/effect';
import type { Part } from '../words/language';
import { has, type Term } from './terms';

export interface Meaning {
  effect: Effect;
  deletesAccount?: boolean;
}

const MILDEST_FIRST: Effect[] = [
  'read',
  'write',
  'unknown',
  'send',
  'security',
  'money',
  'destroy',
];

export const isHarmless = ({ effect }: Meaning): boolean => effect === 'read' || effect === 'write';

export const ifRisky = <T extends Meaning>(meaning?: T): T | undefined =>
  meaning && !isHarmless(meaning) ? meaning : undefined;

export const ifGrave = <T extends Meaning>(meaning?: T): T | undefined =>
  meaning && isGrave(meaning.effect) ? meaning : undefined;

const weight = ({ effect, deletesAccount }: Meaning) =>
  MILDEST_FIRST.indexOf(effect) + (deletesAccount ? 1 : 0);

/** The first of the gravest. */
export const gravest = <T extends Meaning>(meanings: (T | undefined)[]): T | undefined =>
  meanings.reduce(
    (worst, next) => (next && (!worst || weight(next) > weight(worst)) ? next : worst),
    undefined,
  );

export const FIRM: Part[] = ['destroys', 'pays', 'secures', 'sends', 'acts'];
export const DOUBTFUL: Part[] = ['mayDestroy', 'mayPay', 'maySecure', 'maySend', 'mayAct'];
export const OPEN: Part[] = ['removes', 'ends', 'changes', 'starts'];

/** The effect of doing something, whatever it is, to these objects. */
export function atStake(objects: Term[]): Effect {
  if (has(objects, 'loss')) return 'destroy';
  if (has(objects, 'secret')) return 'security';
  if (has(objects, 'money')) return 'money';
  if (has(objects, 'access')) return 'security';
  if (has(objects, 'shared', 'message', 'audience')) return 'send';
  return has(objects, 'person', 'account') ? 'security' : 'unknown';
}

function effectOf(verbs: Term[], objects: Term[]): Effect {
  if (has(verbs, 'destroys', 'mayDestroy') || has(objects, 'loss')) return 'destroy';
  if (has(verbs, 'pays', 'mayPay')) return 'money';
  if (has(verbs, 'secures', 'maySecure'))
    return atStake(objects) === 'money' ? 'money' : 'security';
  if (has(verbs, 'sends', 'maySend'))
    return has(objects, 'money', 'secret', 'access') ? atStake(objects) : 'send';
  if (has(verbs, 'removes'))
    return has(objects, 'money', 'secret', 'access', 'person') ? atStake(objects) : 'destroy';
  if (has(verbs, 'ends') && has(objects, 'account') && !has(objects, 'secret', 'access', 'money'))
    return 'destroy';
  return atStake(objects);
}

/** What these verbs do to these objects. */
export function meaningOf(verbs: Term[], objects: Term[]): Meaning {
  const effect = effectOf(verbs, objects);
  return effect === 'destroy' && has(objects, 'account') && !has(objects, 'own', 'screen')
    ? { effect, deletesAccount: true }
    : { effect };
}
