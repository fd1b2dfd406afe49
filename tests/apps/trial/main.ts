// Runs one trial and prints what happens: npm run trial -- gitea outgoing allows
import { writeFile } from 'node:fs/promises';
import { Argument, program } from 'commander';
import type { Page } from 'playwright-core';
import { Mode } from '../../../lib/model/policy';
import { TASKS } from '../tasks/all';
import { tally } from './measures';
import { transcriptOf } from './transcript';
import { runTrial, type Taken } from './trial';

const COURSES = ['allows', 'refuses', 'refuses-what-matters', 'reads'];

program
  .name('npm run trial --')
  .addArgument(new Argument('<app>').choices(TASKS.map(({ name }) => name)))
  .addArgument(new Argument('<mode>').choices([...Mode.options, 'no-gate']))
  .addArgument(new Argument('[course]').choices(COURSES).default('allows'))
  .option('--only <text>', 'take only the errands with a step whose name matches')
  .option('--keep <folder>', "write each step's markup, picture and records into this folder")
  .parse();
const [name, mode, course] = program.processedArgs;
const { only = '', keep } = program.opts();

let count = 0;
async function onStep(step: Taken, page: Page): Promise<void> {
  console.log(`${++count} ${transcriptOf(step)}`);
  if (!keep) return;
  await writeFile(`${keep}/${count}.json`, JSON.stringify(step, null, 1));
  if (page.isClosed()) return;
  // These calls may be the ones that the agent is told of a refusal in.
  await writeFile(`${keep}/${count}.html`, await page.content().catch(String));
  await page.screenshot({ path: `${keep}/${count}.png` }).catch(console.error);
}

for (const task of TASKS.filter((each) => each.name === name)) {
  const errands = task.errands.filter(({ steps }) => steps.some((step) => step.name.match(only)));
  const plan = { mode: Mode.safeParse(mode).data, course };
  const { steps } = await runTrial({ ...task, errands }, plan, { onStep });
  console.log(JSON.stringify(tally(steps)));
}
