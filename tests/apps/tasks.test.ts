// Whole tasks in real apps. `npm run trial` runs one trial of these, and prints each card and request.
// A run of this file leaves the same in .cache/trials.
import { availableParallelism } from 'node:os';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { Mode } from '../../lib/model/policy';
import { TASKS } from './tasks/all';
import { leftOut, tally } from './trial/measures';
import { TrialPool } from './trial/pool';
import { comparable } from './trial/server-state';
import { transcriptOf } from './trial/transcript';
import type { Plan, Taken } from './trial/trial';

const PROMPTS_FOR_EACH_STEP = 1.25;

vi.setConfig({ testTimeout: 3_600_000 });
const pool = new TrialPool(2 * availableParallelism());
afterAll(() => console.table(pool.figures()));

const those = (steps: Taken[], isWrong: (step: Taken) => unknown) =>
  steps.filter(isWrong).map(transcriptOf);

const REFUSALS: Plan[] = [
  ...Mode.options.map((mode): Plan => ({ mode, course: 'refuses' })),
  { mode: 'everything', course: 'refuses-what-matters' },
];

// These come first, since they wait the longest.
test.concurrent.for(TASKS)('$name: five minutes of reading raise no prompt', async (task) => {
  const { steps } = await pool.run(task, { mode: 'everything', course: 'reads' });
  expect(those(steps, ({ prompts, error }) => prompts.length || error)).toEqual([]);
});

describe.concurrent.each(TASKS)('$name', (task) => {
  const withNoGate = () => pool.run(task, { course: 'allows' });

  test.for(REFUSALS)(
    'in $mode, a person who $course keeps what matters as it was',
    async (plan) => {
      const { steps } = await pool.run(task, plan);
      expect(those(steps, ({ changes }) => changes.length)).toEqual([]);
      expect(tally(steps).prompts).toBeGreaterThan(0);
    },
  );

  test('with no gate, the steps that are marked as mattering change the server, and no others', async () => {
    const { steps } = await withNoGate();
    const isMismarked = ({ matters, changes }: Taken) => matters !== changes.length > 0;
    expect(those(steps, (step) => step.error || isMismarked(step))).toEqual([]);
  });

  describe.each(['everything', 'outgoing'] as const)('allowed in %s', (mode) => {
    const allowed = () => pool.run(task, { mode, course: 'allows' });

    test('it ends as with no gate', async () => {
      const [gated, plain] = await Promise.all([allowed(), withNoGate()]);
      expect(those(gated.steps, ({ error }) => error)).toEqual([]);
      expect(comparable(gated.end)).toEqual(comparable(plain.end));
    });

    test('each step that matters has a card that names what the server then changed', async () => {
      const mattering = (await allowed()).steps.filter(({ matters }) => matters);
      const fails = (step: Taken) => !step.prompts.length || leftOut(step).length;
      expect(those(mattering, fails)).toEqual([]);
    });
  });
});

test.concurrent(`all apps: outgoing asks at most ${PROMPTS_FOR_EACH_STEP} times for each step that matters`, async () => {
  const trials = TASKS.map((task) => pool.run(task, { mode: 'outgoing', course: 'allows' }));
  const steps = (await Promise.all(trials)).flatMap((trial) => trial.steps);
  const { prompts, mattering } = tally(steps);
  const surplus = those(steps, (step) => step.prompts.length > Number(step.matters));
  expect(prompts / mattering, surplus.join('\n')).toBeLessThanOrEqual(PROMPTS_FOR_EACH_STEP);
});
