import { expect, onTestFailed } from 'vitest';
import { brokenPromises, summaryOf } from './audit';
import { FAULTS } from './faults';
import { type Plan, runWithFaults } from './run';

/** Runs the plan, and expects every promise kept in a run that really did something. */
export async function proveFailsClosed(plan: Plan): Promise<ReturnType<typeof summaryOf>> {
  onTestFailed(() => console.error(`Repeat this run with FAULT_SEED=${plan.seed}`));
  const evidence = await runWithFaults(plan);
  expect(brokenPromises(evidence)).toEqual([]);

  const summary = summaryOf(evidence);
  expect(summary.actions).toBeGreaterThanOrEqual(plan.actions);
  expect(summary.ran).toBeGreaterThan(plan.actions / 3);
  expect(summary.strikes).toEqual(
    Object.fromEntries(Object.keys(FAULTS).map((fault) => [fault, plan.rounds])),
  );
  expect(Object.keys(summary.outcomes)).toEqual(
    expect.arrayContaining(['allowed', 'allowed-by-rule', 'refused']),
  );
  return summary;
}
