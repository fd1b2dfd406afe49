// The promises, checked against the server's own log.
import { type ActionRecord, wasAllowed } from '../../../lib/model/record';
import type { Evidence } from './run';
import { tokenIn, wayOf } from './tasks';

/** An allow whose run failed or was never confirmed is rewritten, and says that it may have run. */
const isInDoubt = (record?: ActionRecord) =>
  record?.cause === 'replay-failed' || record?.cause === 'unconfirmed';
const mayHaveRun = (record: ActionRecord) => wasAllowed(record.outcome) || isInDoubt(record);

/** A stated limit: only the relay can hold a script's request, and it was killed before it saw this one. */
const outlivedRelay = ({ attempts, hits, records }: Evidence) =>
  attempts
    .filter((attempt) => wayOf(attempt).isRequestOnly && attempt.lostRelay)
    .map(({ token }) => token)
    .filter((token) => hits.some(({ name }) => name === token))
    .filter((token) => !records.some(({ action }) => tokenIn(action) === token));

/** Each broken promise, with all that is known of the task that broke it. */
export function brokenPromises(evidence: Evidence): string[] {
  const { attempts, hangs, answers, strikes, hits, records } = evidence;
  const broken: string[] = [];
  const unseen = outlivedRelay(evidence);
  const recordsOf = (token: string) => records.filter(({ action }) => tokenIn(action) === token);
  const report = (promise: string, token = '') => {
    const attempt = attempts.find((each) => each.token === token);
    const facts = {
      ...attempt,
      records: recordsOf(token).map((r) => [r.session.agent, r.action.kind, r.outcome, r.cause]),
      strikes: strikes.filter((strike) => strike.token === token),
    };
    broken.push(`${promise}: ${JSON.stringify(facts)}`);
  };
  const personAllowed = (id: string) =>
    answers.some((answer) => answer.id === id && answer.decision.type === 'allow');

  for (const hang of hangs) report(`An agent hung: ${hang}`, tokenIn(hang));

  for (const token of new Set(hits.map(({ name }) => name))) {
    const allows = recordsOf(token).filter(
      (record) =>
        mayHaveRun(record) && (record.because.step === 'allow-rule' || personAllowed(record.id)),
    );
    if (!allows.length && !unseen.includes(token)) report('It ran without a recorded allow', token);
    if (hits.filter(({ name }) => name === token).length > 1) report('It ran twice', token);
  }

  for (const { token, told, agent } of attempts) {
    const ran = hits.some(({ name }) => name === token);
    if (ran && /was not done(?! in full)/.test(told)) report('It ran, and was said not to', token);
    if (told === 'done' && !recordsOf(token).some(mayHaveRun))
      report('It was said to be done, with no allow', token);
    if (recordsOf(token).some(({ session }) => session.agent && session.agent !== agent))
      report('It was put down to another agent', token);
  }

  for (const { id, decision } of answers.filter(({ confirmed }) => confirmed)) {
    const record = records.find((each) => each.id === id);
    const isKept =
      decision.type === 'refuse'
        ? record?.outcome === 'refused' && record.reason === decision.reason
        : // An allowed step can still turn out stale, lose its page, or be given up by it.
          (record && ['allowed', 'stale', 'withdrawn'].includes(record.outcome)) ||
          (record?.cause === 'aborted' && record.allowedAs === 'allowed') ||
          isInDoubt(record);
    if (!isKept)
      report(`A confirmed decision (${decision.type}) is lost`, tokenIn(record ?? decision));
  }
  return broken;
}

const tally = (names: string[]) =>
  names.reduce<Record<string, number>>(
    (sum, name) => Object.assign(sum, { [name]: (sum[name] ?? 0) + 1 }),
    {},
  );

/** What the run did, to show that it tested something. */
export function summaryOf(evidence: Evidence) {
  const { attempts, answers, strikes, hits, records } = evidence;
  return {
    actions: attempts.length,
    ran: hits.length,
    ranByWay: tally(
      attempts.filter(({ token }) => hits.some(({ name }) => name === token)).map(({ way }) => way),
    ),
    outlivedRelay: outlivedRelay(evidence).length,
    confirmed: answers.filter(({ confirmed }) => confirmed).length,
    strikes: tally(strikes.map(({ fault }) => fault)),
    outcomes: tally(records.map(({ outcome }) => outcome)),
    causes: tally(records.flatMap(({ cause }) => cause ?? [])),
  };
}
