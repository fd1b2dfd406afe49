import type { ActionRecord, BlindSpot } from '../model/record';
import type { Halt } from '../model/session';
import { obstacleTo } from '../policy/permits/parked';
import { sentenceFor } from '../policy/sentence';
import { CAUSE_CLAUSES, HALT_CLAUSES } from '../policy/tell-agent';
import {
  type ChangeWords,
  destinationLines,
  overwrittenLines,
  visitedLines,
} from './changes-markdown';
import { type Decided, decisionText, timeOf, valuesToRepeat } from './decided';
import { inlineJson, inlineText } from './markdown';
import type { Alike, NeededDecision, Report, RoutineCount } from './report';

const ARGUMENTS_LENGTH = 200;

const ABOUT_INBOX =
  'Each also waits in the Inbox, on the extension’s options page, where **Allow next time** needs no rule.';

const BLIND_SPOTS: Record<BlindSpot, string> = {
  'closed-from-outside': 'A tab was closed from outside, where the gate could not hold it',
  'frame-not-entered': 'The gate could not enter a frame',
};

const WORDS: ChangeWords = {
  sentence: ({ action }) => sentenceFor(action),
  was: 'It was:',
  omitted: (count) => `${count} more characters were not recorded.`,
};

const times = (count: number) => (count > 1 ? ` (${count} times)` : '');

function step({ record: { action, effect }, count }: Alike): string {
  const given = action.kind === 'tool' ? action.arguments.text : '';
  const cut = given.length > ARGUMENTS_LENGTH ? `${given.slice(0, ARGUMENTS_LENGTH)}…` : given;
  const sentence = inlineText(sentenceFor(action) + (cut && ` with ${cut}`));
  return `**${effect}**: ${sentence}${times(count)}`;
}

function remedyLine({ remedy, record }: NeededDecision): string {
  if (remedy.by === 'person')
    return obstacleTo(record)
      ? 'Only a person who attends the run can allow it. It can be refused in the Inbox.'
      : 'Only a person can allow it: answer it in the Inbox.';
  if (remedy.by === 'rule') return `This rule would allow it: ${inlineJson(remedy.rule)}`;
  const consent = { effect: remedy.effect, sites: [remedy.site], expires: 'YYYY-MM-DD' };
  return `This consent would allow it, with a date of your choice: ${inlineJson(consent)}`;
}

function decision(needed: NeededDecision, index: number): string {
  const { record, steps } = needed;
  const marker = `${index + 1}. `;
  const lines = [
    ...steps.slice(1).map((each) => `Also ${step(each)}`),
    `Parked because ${inlineText(record.because.text)}.`,
    remedyLine(needed),
  ];
  const indent = ' '.repeat(marker.length);
  const head = marker + step(steps[0] ?? { record, count: 1 });
  return [head, ...lines.map((line) => `${indent}- ${line}`)].join('\n');
}

function decided(record: Decided, now: number): string {
  const who = record.session.agent ?? record.session.client;
  const values = valuesToRepeat(record, now);
  return [
    `- ${step({ record, count: 1 })}${who ? `, by ${inlineText(who)}` : ''}`,
    `  - ${decisionText(record.decision, now, inlineText)}`,
    ...(values ? [`  - To do it again: ${inlineJson(values)}`] : []),
  ].join('\n');
}

function ending({ outcome, because, cause, reason }: ActionRecord): string {
  if (outcome === 'allowed') return 'Allowed by a person.';
  if (outcome === 'refused') return `Refused by the user. Reason: ${inlineText(reason ?? '')}`;
  const name = outcome === 'allowed-by-rule' ? 'allowed' : outcome;
  const word = name.charAt(0).toUpperCase() + name.slice(1);
  if (cause) return `${word}: ${CAUSE_CLAUSES[cause]}.`;
  if (outcome !== 'denied' && outcome !== 'allowed-by-rule') return `${word}.`;
  return `${word}${because.step === 'floor' ? ' by the floor' : ''}: ${inlineText(because.text)}.`;
}

const item = (alike: Alike) => `- ${step(alike)}. ${ending(alike.record)}`;

function halt({ cause, at, session }: Halt): string {
  const who = session?.agent ?? session?.client;
  const whose = session ? `The session${who ? ` of ${inlineText(who)}` : ''}` : 'Every session';
  return `- **halted**: ${whose} had halted by ${timeOf(at)}, because ${HALT_CLAUSES[cause]}.`;
}

const routine = ({ site, kind, count }: RoutineCount) =>
  `- ${count} × ${kind}${site && ` on ${inlineText(site)}`}`;

function blindSpot({ record: { blindSpot, action }, count }: Alike): string {
  const where = action.place.url && `: ${inlineText(action.place.url.slice(0, 200))}`;
  return `- ${blindSpot && BLIND_SPOTS[blindSpot]}${where}${times(count)}`;
}

function summary({ run, totals, untrustedPolicy }: Report): string[] {
  const facts = [
    `${run.unattended ? 'Unattended' : 'Attended'} run, started ${timeOf(run.startedAt)}`,
    run.endedAt === undefined
      ? 'No end is recorded: it is still going, or it was killed'
      : `Ended ${timeOf(run.endedAt)}`,
    run.agent && `Agent: ${inlineText(run.agent)}`,
    run.project && `Project: ${inlineText(run.project)}`,
    run.policy?.trusted && `Policy: ${inlineText(run.policy.file)}`,
  ];
  return [
    `${facts.filter(Boolean).join('. ')}.`,
    `Actions: ${totals.ran} ran, ${totals.parked} parked, ${totals.notDone} denied or otherwise not done.`,
    ...(untrustedPolicy === undefined
      ? []
      : [
          `**Untrusted policy:** ${inlineText(untrustedPolicy)} is not trusted, so only what it restricts applied. Run \`countersign trust\` on it at a terminal to apply the rest.`,
        ]),
  ];
}

const section = (title: string, lines: string[], empty?: string) =>
  lines.length || empty ? [`## ${title}`, lines.join('\n') || empty] : [];

export function reportMarkdown(report: Report, now = Date.now()): string {
  const stopped = [...report.halts.map(halt), ...report.denied.map(item)];
  const blocks = [
    '# Countersign report',
    ...summary(report),
    ...section(
      'Needs a decision',
      report.decisions.map(decision),
      report.totals.parked ? 'All that was parked has been decided.' : 'Nothing was parked.',
    ),
    ...(report.decisions.length > 0 ? [ABOUT_INBOX] : []),
    ...section(
      'Decided in the Inbox',
      report.decided.map((each) => decided(each, now)),
    ),
    ...section('Halted or denied', stopped, 'Nothing was halted or denied.'),
    ...section('Otherwise not done', report.unfinished.map(item)),
    ...section('Ran and deserves a look', report.notable.map(item), 'Nothing stands out.'),
    ...section(
      'Overwritten',
      report.overwritten.map((each) => overwrittenLines(each, WORDS)),
    ),
    ...section(
      'What left, and for where',
      report.left.map((each) => destinationLines(each, WORDS)),
    ),
    ...section('Sites visited', report.visited.map(visitedLines)),
    ...section('Routine work', report.routine.map(routine), 'None.'),
    ...section('Blind spots', report.blindSpots.map(blindSpot), 'None was noticed.'),
  ];
  return `${blocks.join('\n\n')}\n`;
}
