import { unnamed } from './server-state';
import type { Taken } from './trial';

/** What the best of a step's cards leaves out of what the server then changed. */
export function leftOut({ changes, prompts }: Taken): string[] {
  const cards = prompts.length ? prompts.map(({ text }) => text) : [''];
  const gaps = cards.map((card) => unnamed(changes, card));
  return gaps.reduce((best, gap) => (gap.length < best.length ? gap : best));
}

export function tally(steps: Taken[]) {
  const mattering = steps.filter(({ matters }) => matters);
  return {
    steps: steps.length,
    mattering: mattering.length,
    prompts: steps.flatMap(({ prompts }) => prompts).length,
    unasked: mattering.filter(({ prompts }) => prompts.length === 0).length,
    named: mattering.filter((step) => step.changes.length && !leftOut(step).length).length,
    changes: steps.flatMap(({ changes }) => changes).length,
    errors: steps.filter(({ error }) => error).length,
  };
}
