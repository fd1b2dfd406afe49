// One run's records, ranked for a person. No words here: the options page and Markdown add those.
import type { Kind } from '../model/action';
import { type Effect, isGrave } from '../model/effect';
import type { Remedy } from '../model/policy';
import { type ActionRecord, isVisit, wasAllowed, wasNotHeld } from '../model/record';
import type { Halt, Run } from '../model/session';
import { twinsIn } from '../policy/permits/parked';
import { sentenceFor } from '../policy/sentence';
import { HALTED_EARLIER } from '../policy/tell-agent';
import { type Decided, isDecided } from './decided';
import { type Destination, departuresIn } from './departures';
import { type Overwritten, overwrittenIn } from './overwritten';
import { type InForce, remedyOf } from './remedy';
import { sitesVisitedIn, type VisitedSite } from './visited';

/** Records that a person would read as the same thing. */
export interface Alike {
  /** The first of them. */
  record: ActionRecord;
  count: number;
}

/** Parked actions that one answer would settle. */
export interface NeededDecision extends Alike {
  remedy: Remedy;
  /** The different actions among them. */
  steps: Alike[];
}

export interface RoutineCount {
  site: string;
  kind: Kind;
  count: number;
}

/** The lists stand in the order in which to show them. */
export interface Report {
  run: Run;
  /** The policy file, when what it loosens did not apply. */
  untrustedPolicy?: string;
  totals: { ran: number; parked: number; notDone: number };
  decisions: NeededDecision[];
  /** Parked, and since answered in the Inbox. */
  decided: Decided[];
  halts: Halt[];
  denied: Alike[];
  /** Refused, expired, withdrawn, stale or interrupted. */
  unfinished: Alike[];
  /** What ran and deserves a look: sends, grave effects and tools. */
  notable: Alike[];
  overwritten: Overwritten[];
  left: Destination[];
  visited: VisitedSite[];
  routine: RoutineCount[];
  blindSpots: Alike[];
}

const GRAVITY: Effect[] = ['money', 'destroy', 'security', 'send', 'unknown', 'write', 'read'];

type Group = [ActionRecord, ...ActionRecord[]];

function groupBy(records: ActionRecord[], keyOf: (record: ActionRecord) => unknown): Group[] {
  const groups = new Map<string, Group>();
  for (const record of records) {
    const key = JSON.stringify(keyOf(record));
    if (!groups.get(key)?.push(record)) groups.set(key, [record]);
  }
  return [...groups.values()];
}

/** The gravest first, then the most frequent. Ties stay in order of time. */
const byRank = (a: Alike, b: Alike) =>
  GRAVITY.indexOf(a.record.effect) - GRAVITY.indexOf(b.record.effect) || b.count - a.count;

const likeness = ({ action, effect, outcome, because, cause, reason, blindSpot }: ActionRecord) => [
  [sentenceFor(action), action.kind === 'tool' && action.arguments.text],
  [effect, outcome, because.text, cause, reason, blindSpot],
];

const alike = (records: ActionRecord[]): Alike[] =>
  groupBy(records, likeness)
    .map((group) => ({ record: group[0], count: group.length }))
    .sort(byRank);

const decisionsOf = (
  parked: ActionRecord[],
  remedyOf: (record: ActionRecord) => Remedy,
): NeededDecision[] =>
  groupBy(parked, (record) => {
    const remedy = remedyOf(record);
    return remedy.by === 'person' ? likeness(record) : remedy;
  })
    .map((group) => {
      const [record] = group;
      return { record, count: group.length, remedy: remedyOf(record), steps: alike(group) };
    })
    .sort(byRank);

/** Stop has no record of its own. It shows in what a halt ended, where no budget explains that. */
function haltsOf(records: ActionRecord[]): Halt[] {
  const budgets = records.flatMap(({ halt, at, session }) =>
    halt ? [{ cause: halt, at, session }] : [],
  );
  const stopped = records.find(
    ({ because, cause, session }) =>
      (because.step === 'halted' || cause === 'halted') &&
      because.text !== HALTED_EARLIER.text &&
      !budgets.some((halt) => halt.session.id === session.id),
  );
  return stopped ? [...budgets, { cause: 'stop', at: stopped.at }] : budgets;
}

/** A tried click, such as Reply, sent nothing by itself. */
const isNotable = ({ effect, action, because }: ActionRecord) =>
  (effect === 'send' && !because.tried) || isGrave(effect) || action.kind === 'tool';

const onFloor = ({ record }: Alike) => Number(record.because.step === 'floor');

export function buildReport(run: Run, records: readonly ActionRecord[], inForce?: InForce): Report {
  const inOrder = records.toSorted((a, b) => a.at - b.at || a.proposedAt - b.proposedAt);
  const parked = inOrder.filter(({ outcome }) => outcome === 'parked');
  const denied = inOrder.filter(({ outcome }) => outcome === 'denied');
  const seen = inOrder.filter((record) => !wasNotHeld(record) && !isVisit(record));
  const ran = seen.filter(({ outcome }) => wasAllowed(outcome));
  const unfinished = seen.filter(
    ({ outcome }) => !wasAllowed(outcome) && outcome !== 'parked' && outcome !== 'denied',
  );
  const routine = ran.filter((record) => !isNotable(record));

  return {
    run,
    ...(run.policy && !run.policy.trusted && { untrustedPolicy: run.policy.file }),
    totals: { ran: ran.length, parked: parked.length, notDone: denied.length + unfinished.length },
    decisions: decisionsOf(
      parked.filter((record) => !isDecided(record)),
      (record) => remedyOf(record, inForce),
    ),
    decided: twinsIn(parked.filter(isDecided))
      .map(([latest]) => latest)
      .filter(isDecided),
    halts: haltsOf(inOrder),
    denied: alike(denied).sort((a, b) => onFloor(b) - onFloor(a)),
    unfinished: alike(unfinished),
    notable: alike(ran.filter(isNotable)),
    overwritten: overwrittenIn(seen),
    left: departuresIn(seen),
    visited: sitesVisitedIn(inOrder),
    routine: groupBy(routine, ({ site, action }) => [site, action.kind])
      .map(([{ site, action }, ...more]) => ({ site, kind: action.kind, count: more.length + 1 }))
      .sort((a, b) => b.count - a.count),
    blindSpots: alike(inOrder.filter(({ blindSpot }) => blindSpot)),
  };
}
