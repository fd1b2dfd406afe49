// Scores the classifier on labelled controls: npm run bench:effects -- FILE [--apps a,b] [--misses]
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { explain } from '../../lib/cli/explain';
import { messageOf } from '../../lib/host/failure';
import { Effect } from '../../lib/model/effect';
import { Settings } from '../../lib/model/policy';
import { z } from '../../lib/model/zod';

const Row = z.looseObject({
  name: z.string(),
  effect: Effect,
  role: z.string().optional(),
  lang: z.string().optional(),
  app: z.string().optional(),
});

const program: Command = new Command('bench:effects')
  .argument('<file>', 'JSON Lines, each with role, name, lang and the true effect')
  .option('--apps <names>', 'only the rows of these apps, separated by commas')
  .option('--no-lang', "withhold each row's language from the classifier")
  .option('--misses', 'list the rows that got the wrong verdict')
  .parse();
const flags = program.opts<{ apps?: string; lang: boolean; misses?: boolean }>();
const settings = Settings.parse({ mode: 'risky' });

function score(line: string) {
  const row = Row.parse(JSON.parse(line));
  const got = explain({ kind: 'click', ...row, lang: flags.lang ? row.lang : undefined }, settings);
  const risky = row.effect !== 'read' && row.effect !== 'write';
  return { row, got, risky, right: risky === (got.verdict !== 'allow') };
}
type Result = ReturnType<typeof score>;

function scoreFile(file: string): Result[] {
  let where = file;
  try {
    return readFileSync(file, 'utf8')
      .split('\n')
      .flatMap((line, index) => {
        where = `${file}:${index + 1}`;
        return line.trim() ? [score(line.trim())] : [];
      });
  } catch (error) {
    program.error(
      `${where}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

function share(some: Result[], counts: (result: Result) => boolean): string {
  const count = some.filter(counts).length;
  return some.length ? `${count}/${some.length} ${((100 * count) / some.length).toFixed(1)}%` : '-';
}

function printTable(rows: (string | number)[][]): void {
  const width = (column: number) => Math.max(...rows.map((row) => `${row[column]}`.length));
  for (const row of rows)
    console.log(row.map((cell, column) => `${cell}`.padStart(width(column))).join('  '));
  console.log();
}

const apps = flags.apps?.split(',').map((app) => app.trim());
const results = scoreFile(program.args[0] ?? '').filter(
  ({ row }) => !apps || apps.includes(row.app ?? ''),
);
if (!results.length) program.error('There are no rows to score.');
const languages = [...new Set(results.map(({ row }) => row.lang ?? 'none'))];
const groups: [string, Result[]][] = [
  ...languages.map((lang): [string, Result[]] => [
    lang,
    results.filter(({ row }) => (row.lang ?? 'none') === lang),
  ]),
  ['all', results],
];

printTable([
  ['language', 'recall (risky asks)', 'pass rate (harmless passes)', 'exact effect (risky)'],
  ...groups.map(([lang, group]) => {
    const risky = group.filter((result) => result.risky);
    const harmless = group.filter((result) => !result.risky);
    return [
      lang,
      share(risky, ({ right }) => right),
      share(harmless, ({ right }) => right),
      share(risky, ({ row, got }) => row.effect === got.effect),
    ];
  }),
]);

for (const [lang, group] of groups) {
  console.log(`Confusion, ${lang}: labelled effect down, classified effect across`);
  printTable([
    ['', ...Effect.options],
    ...Effect.options
      .filter((labelled) => group.some(({ row }) => row.effect === labelled))
      .map((labelled) => [
        labelled,
        ...Effect.options.map(
          (effect) =>
            group.filter(({ row, got }) => row.effect === labelled && got.effect === effect).length,
        ),
      ]),
  ]);
}

if (flags.misses)
  for (const { row, got, risky } of results.filter(({ right }) => !right))
    console.log(
      risky ? 'PASSED' : 'asked',
      row.lang,
      row.role,
      JSON.stringify(row.name),
      row.effect,
      '→',
      got.effect,
    );
