import { NOWHERE } from '../../../lib/model/action';
import type { ActionRecord } from '../../../lib/model/record';
import { sentenceFor } from '../../../lib/policy/sentence';
import { leftOut } from './measures';
import type { Taken } from './trial';

const oneLine = (text: string, room: number) =>
  text
    .replace(/\s*\n\s*/g, ' | ')
    .replace(/\p{C}|\uFFFD/gu, '·')
    .slice(0, room);

function judged({ action, outcome, cause, effect, evidence, because }: ActionRecord): string {
  const why = [`${effect} by ${evidence.from} ${evidence.quote ?? ''}`.trim(), because.step];
  if (action.kind === 'request') why.push(`cause ${JSON.stringify(action.cause)}`);
  const sentence = sentenceFor({ ...action, place: NOWHERE });
  return `${outcome}${cause ? ` (${cause})` : ''}: ${sentence} [${why.join('; ')}]`;
}

/** A step with its records, its cards, the requests that left, and what the server changed. */
export function transcriptOf(step: Taken): string {
  const gaps = step.matters ? leftOut(step) : [];
  const lines = [
    ...step.records.map(judged),
    ...step.prompts.map(({ text }) => `CARD ${oneLine(text, 900) || 'that went unanswered'}`),
    ...step.sent.map(
      ({ method, url, body }) =>
        `left: ${method} ${oneLine(url.replace(/^.*?\/\/[^/]*/, ''), 120)} ${oneLine(body, 160)}`,
    ),
    ...step.changes.map((change) => `CHANGED ${JSON.stringify(change)}`),
    ...(gaps.length ? [`NOT NAMED ${JSON.stringify(gaps)}`] : []),
    ...(step.error ? [`ERROR ${oneLine(step.error, 400)}`] : []),
  ];
  return [`${step.matters ? '!' : '-'} ${step.name}`, ...lines].join('\n    ');
}
