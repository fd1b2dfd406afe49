// Which permit covers an action, and what the action spends of it.
import type { Action, Kind } from '../../model/action';
import type { Classification } from '../../model/effect';
import { leftOf, type Permit } from '../../model/permit';
import { PermitTerms, type PermitUse } from '../../model/permit-terms';
import type { Session } from '../../model/session';
import { addressesToGrant } from '../reach';
import { longestList } from '../requests/leaves';
import { addressOf, siteAt, siteGrants } from '../site';
import { couldHaveAged } from './ages';
import { isOnlyAbout } from './items';
import { isLike } from './likeness';
import { haveSameStakes, identityOf, unseenIn } from './same-action';

export interface PermitCase {
  action: Action;
  classification: Classification;
  session: Session;
  permits?: readonly Permit[];
  /** The action that the session was last allowed. */
  previous?: { id: string; action: Action; classification: Classification };
  now: number;
}

/** What is done to a site's own data. Tools, cookies and tabs are not. */
const BATCH_KINDS: Kind[] = [
  'click',
  'type',
  'key',
  'select',
  'drag',
  'submit',
  'upload',
  'dialog',
  'request',
];

/** A client's name stands in for that of an agent that has none. */
export const isSameAgent = (a: Session, b: Session): boolean =>
  a.agent === b.agent && (a.agent !== undefined || a.client === b.client);

function listedIn(action: Action): number {
  if (action.kind !== 'request' && action.kind !== 'submit') return 0;
  // A form repeats a name for other ends too, as with a hidden default before a box.
  const isListed = (name: string) => (action.kind === 'submit' ? /\[\d*\]/.test(name) : name);
  return longestList((action.fields ?? []).filter(({ name }) => isListed(name)));
}

/** One for each item at stake. A request can list what it deletes where no page has shown it. */
export function costOf(action: Action, { effect }: Classification): number {
  const shown = action.stakes?.items?.count;
  const isListing = effect === 'destroy' && (action.kind === 'request' || shown === undefined);
  return Math.max(1, shown ?? 0, isListing ? listedIn(action) : 0);
}

function isWithin(terms: PermitTerms, action: Action, classification: Classification): boolean {
  if (classification.effect !== terms.effect || classification.deletesAccount) return false;
  if (!BATCH_KINDS.includes(action.kind) || (terms.like && !isLike(terms.like, action)))
    return false;
  if (action.kind === 'request') {
    // It goes beyond what was allowed, or comes back after a no, or cannot be counted.
    if (action.cause?.disagrees || action.cause?.by === 'retry') return false;
    if (terms.effect === 'destroy' && unseenIn({ ...action, stakes: undefined }) === 'part')
      return false;
  }
  const addresses = addressesToGrant(action);
  const destination = action.kind === 'submit' ? [addressOf(action.form.destination)] : [];
  return (
    addresses.length > 0 &&
    [...addresses, ...destination].every((each) => each && siteGrants(terms.site, each)) &&
    (!terms.items || isOnlyAbout(terms.items, action))
  );
}

/** The terms of a permit for this action and the next ones like it, if a permit can cover those. */
export function termsLike(
  action: Action,
  classification: Classification,
  more: Pick<PermitTerms, 'count' | 'like'>,
): PermitTerms | undefined {
  const address = addressOf(action.place.origin);
  const site = address && siteAt(address);
  const terms = PermitTerms.safeParse({ site, effect: classification.effect, ...more }).data;
  return terms && isWithin(terms, action, classification) ? terms : undefined;
}

const isInDialog = (action: Action) =>
  action.kind === 'dialog' || ('target' in action && action.target.dialog !== undefined);

/** "Are you sure?" is the second half of the action that has just paid, and no further one. */
function confirmsLastUse(permit: Permit, { action, classification, previous }: PermitCase) {
  const use = permit.uses.at(-1);
  // Before its first use, the action whose card granted it has been paid for by that yes.
  const paid = use ? use.spent > 0 && use.id : permit.id;
  if (!previous || paid !== previous.id) return false;
  const { effect, deletesAccount } = classification;
  const asksAgain =
    action.kind === 'dialog'
      ? action.type === 'confirm'
      : action.kind === 'click' && !!action.stakes?.items;
  return (
    asksAgain &&
    isInDialog(action) &&
    !isInDialog(previous.action) &&
    effect === previous.classification.effect &&
    PermitTerms.shape.effect.safeParse(effect).success &&
    !deletesAccount &&
    action.place.origin === previous.action.place.origin &&
    haveSameStakes(action, previous.action)
  );
}

const identities = new WeakMap<Action, string>();

function isParked(permit: Permit & { type: 'exact' }, action: Action, now: number): boolean {
  const { action: parked, parkedAt } = permit;
  if (parked.kind !== action.kind || parked.place.origin !== action.place.origin) return false;
  const identity = identities.get(parked) ?? identityOf(parked);
  identities.set(parked, identity);
  return (
    identity === identityOf(action) &&
    !unseenIn(action) &&
    couldHaveAged({ action: parked, at: parkedAt }, { action, at: now })
  );
}

function spentOf(permit: Permit, subject: PermitCase): number | undefined {
  const { action, classification, session, now } = subject;
  const isOwn =
    permit.type === 'batch'
      ? permit.session.id === session.id
      : isSameAgent(permit.session, session);
  if (!isOwn || now >= permit.expiresAt) return undefined;
  if (confirmsLastUse(permit, subject)) return 0;
  if (permit.type === 'exact')
    return leftOf(permit) > 0 && isParked(permit, action, now) ? 1 : undefined;
  if (!isWithin(permit.terms, action, classification)) return undefined;
  const cost = costOf(action, classification);
  return cost <= leftOf(permit) ? cost : undefined;
}

const widthOf = (permit: Permit) => (permit.type === 'exact' ? 0 : permit.terms.items ? 1 : 2);

/** The narrowest permit pays, or it would stay open for a second run of the same action. */
export function permitFor(subject: PermitCase): PermitUse | undefined {
  const uses = (subject.permits ?? [])
    .toSorted((a, b) => widthOf(a) - widthOf(b) || a.expiresAt - b.expiresAt)
    .flatMap((permit) => {
      const spent = spentOf(permit, subject);
      if (spent === undefined) return [];
      const use = { id: permit.id, spent, left: leftOf(permit) - spent };
      return permit.type === 'exact' ? { ...use, exact: true } : use;
    });
  return uses.find(({ spent }) => spent === 0) ?? uses[0];
}
