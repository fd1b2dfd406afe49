import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { CLIENTS, type Client, type Connection, connect } from './agents';
import type { App, Flow, Step } from './flow';
import { Run } from './run';
import { type Stage, stageFor } from './stage';

const asked = <State>(steps: Step<State>[], outcome: string) =>
  steps.flatMap(({ asks }) => (asks ? `${asks} ${outcome}` : []));

/** Runs every flow with each client: without the gate, with the extension alone, and through the relay. */
export function behavesTheSame<State>(app: App<State>, flows: Flow<State>[]): void {
  describe('without the gate', () => {
    forEachFlow(stageFor('without the gate'), app, flows, ({ steps }, start) => {
      test('step by step', async () => {
        const run = await start();
        for (const step of steps) await run.take(step);
      });

      test('at full speed', async () => (await start()).hurry(steps));
    });
  });

  describe.each(['with the extension alone', 'through the relay'] as const)('%s', (way) => {
    const stage = stageFor(way);
    forEachFlow(stage, app, flows, ({ steps }, start) => {
      test('allowed, it ends the same, with one prompt for each step', async () => {
        const run = await start();
        for (const step of steps) await run.allow(step);
        await expect.poll(() => run.outcomes()).toEqual(asked(steps, 'allowed'));
      });

      // A later step is often out of reach once one is refused, so each is refused in its own visit.
      for (const [place, refused] of steps.entries()) {
        if (!refused.asks) continue;
        test(`refused, step ${place + 1} changes nothing`, async () => {
          const run = await start();
          const earlier = steps.slice(0, place);
          for (const step of earlier) await run.allow(step);
          await run.refuse(refused);
          await expect
            .poll(() => run.outcomes())
            .toEqual([...asked(earlier, 'allowed'), `${refused.asks} refused`]);
        });
      }

      test('allowed by a rule, it ends the same at full speed', async () => {
        await stage.extension.addRule({
          verdict: 'allow',
          site: '127.0.0.1',
          effects: ['read', 'write', 'send', 'unknown'],
        });
        const expires = new Date(Date.now() + 3_600_000).toISOString();
        await stage.extension.changeSettings({
          consents: (['destroy', 'security'] as const).map((effect) => ({
            effect,
            sites: ['127.0.0.1'],
            expires,
          })),
        });
        const run = await start();
        await run.hurry(steps);
        const inHalves = steps.flatMap((step) => (step.isDouble ? [step, step] : step));
        const possible = way === 'through the relay' ? [steps] : [steps, inHalves];
        // No card showed the old text, so a save over it is an action too, which the rule allows.
        const ofSteps = (outcome: string) => outcome !== 'request allowed-by-rule';
        await expect
          .poll(async () => (await run.outcomes()).filter(ofSteps))
          .toBeOneOf(possible.map((recorded) => asked(recorded, 'allowed-by-rule')));
      });
    });

    afterEach(async () => {
      await stage.extension.changeSettings({ consents: [] });
      for (const { id } of (await stage.extension.overview()).rules)
        await stage.extension.request({ type: 'revoke-rule', id });
    });
  });
}

function forEachFlow<State>(
  stage: Stage,
  app: App<State>,
  flows: Flow<State>[],
  declareTests: (flow: Flow<State>, start: () => Promise<Run<State>>) => void,
): void {
  describe.each(CLIENTS)('%s', (client: Client) => {
    let connection: Connection;
    let run: Run<State> | undefined;
    beforeAll(async () => {
      connection = await connect(client, stage.endpoint);
    });
    afterEach(async ({ task }) => {
      if (task.result?.state === 'fail') await run?.explain();
      await run?.close();
    });
    afterAll(() => connection.close());

    const start = async () => {
      run = await Run.start(stage, connection, app);
      return run;
    };
    for (const flow of flows.filter(({ only = client }) => only === client))
      describe(flow.name, () => declareTests(flow, start));
  });
}
