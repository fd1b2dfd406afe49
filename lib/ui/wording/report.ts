// The report's page as Markdown, for the languages that the command line does not speak.
import {
  type ChangeWords,
  destinationLines,
  overwrittenLines,
  visitedLines,
} from '../../report/changes-markdown';
import { inlineJson, inlineText } from '../../report/markdown';
import type { Alike, NeededDecision, Report } from '../../report/report';
import { agentName, fullTime } from '../format';
import { counted, rich, t, word } from '../i18n';
import { sentence } from './action';
import { afterColon, joined, type Phrase, plainText, quoted } from './phrase';
import { circumstances, judgement, outcomeWord, personsWords } from './record';
import { remedyWords } from './rule-summary';

const line = (phrase: Phrase) => inlineText(plainText(phrase));

function item({ record, count }: Alike): string {
  const { action, effect } = record;
  const { reason, answer } = personsWords(record);
  const step = line([afterColon(sentence(action)), count > 1 && ` (× ${count})`]);
  const ending = [
    outcomeWord(record),
    judgement(record),
    ...circumstances(record),
    reason && [t('reason'), afterColon(quoted(reason))],
    answer && [t('answer'), afterColon(quoted(answer))],
  ];
  return `- **${word('effect', effect)}**${step} · ${line(joined(ending, ' · '))}`;
}

const decision = ({ steps, remedy }: NeededDecision) =>
  [
    ...steps.map(item),
    `  - ${line(remedyWords(remedy))}${remedy.by === 'rule' ? ` ${inlineJson(remedy.rule)}` : ''}`,
  ].join('\n');

const section = (title: string, lines: string[]) => [
  `## ${title}`,
  lines.join('\n') || t('reportNone'),
];

export function wordedReport(report: Report): string {
  const { run, totals, untrustedPolicy } = report;
  const facts = [
    t(run.unattended ? 'runUnattended' : 'runAttended'),
    fullTime(run.startedAt),
    run.endedAt ? t('runEnded', fullTime(run.endedAt)) : t('runOpen'),
    run.agent,
    run.project,
    run.policy?.trusted && rich('runPolicy', quoted(run.policy.file)),
  ];
  const counts = (['parked', 'notDone', 'ran'] as const).map((total) => [
    word('total', total),
    afterColon(`${totals[total]}`),
  ]);
  const halts = report.halts.map(({ cause, at, session }) =>
    line(
      joined(
        [
          cause === 'stop' ? t('reportStop') : word('halt', cause),
          session && agentName(session),
          fullTime(at),
        ],
        ' · ',
      ),
    ),
  );
  const routine = report.routine.map(({ count, kind, site }) =>
    line(joined([`${count} × ${word('kind', kind)}`, site], ' · ')),
  );
  const words: ChangeWords = {
    sentence: ({ action }) => plainText(sentence(action)),
    was: t('reportWas'),
    omitted: (count) => counted('omitted', count),
  };
  const blocks = [
    `# ${t('reportTitle')}`,
    line(joined(facts, ' · ')),
    line(joined(counts, ' · ')),
    ...(untrustedPolicy ? [line(rich('untrustedPolicy', quoted(untrustedPolicy)))] : []),
    ...section(t('reportDecisions'), report.decisions.map(decision)),
    ...(report.decided.length > 0
      ? section(
          t('reportDecided'),
          report.decided.map((record) => item({ record, count: 1 })),
        )
      : []),
    ...section(t('reportStopped'), [
      ...halts.map((each) => `- ${each}`),
      ...report.denied.map(item),
    ]),
    ...section(t('reportUnfinished'), report.unfinished.map(item)),
    ...section(t('reportNotable'), report.notable.map(item)),
    ...section(
      t('reportOverwritten'),
      report.overwritten.map((each) => overwrittenLines(each, words)),
    ),
    ...section(
      t('reportLeft'),
      report.left.map((each) => destinationLines(each, words)),
    ),
    ...section(t('reportVisited'), report.visited.map(visitedLines)),
    ...section(
      t('reportRoutine'),
      routine.map((each) => `- ${each}`),
    ),
    ...section(t('reportBlindSpots'), report.blindSpots.map(item)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
