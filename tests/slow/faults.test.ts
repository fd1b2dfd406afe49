import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { proveFailsClosed } from '../support/faults/prove';
import { WAYS } from '../support/faults/tasks';

const seed = process.env.FAULT_SEED ?? randomUUID().slice(0, 8);

test(`1,000 actions from three agents keep every promise under faults (seed ${seed})`, async () => {
  const summary = await proveFailsClosed({ seed, actions: 1000, rounds: 8 });
  console.log(summary);
  expect(Object.keys(summary.ranByWay).sort()).toEqual(Object.keys(WAYS).sort());
}, 1_800_000);
