import { describe } from 'vitest';
import { read, step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';

describe('SortableJS', () => {
  behavesTheSame(builtPage('sortable', { native: 'ABCD', pointer: 'ABCD' }), [
    {
      name: "the browser's own drag and drop",
      steps: [
        step('drag', (a) => a.dragSlowly('#native-A', '#native-C'), {
          native: 'BCAD',
          saved: ['BCAD'],
        }),
      ],
    },
    {
      name: 'a drag made of pointer events',
      steps: [
        step('drag', (a) => a.dragSlowly('#pointer-D', '#pointer-B'), {
          pointer: 'ADBC',
          saved: ['ADBC'],
        }),
      ],
    },
  ]);
});

describe('dnd kit', () => {
  behavesTheSame(builtPage('dnd-kit', { order: 'ABCD', isDragging: false }), [
    {
      name: 'down and up',
      steps: [
        step('drag', (a) => a.drag('#A', '#C'), { order: 'BCAD' }),
        // The next drag is aimed by where the cards are, and an agent that is not paused is ahead of them.
        read((a) => a.waitFor('#C + #A:not([aria-pressed=true])')),
        step('drag', (a) => a.drag('#D', '#B'), { order: 'DBCA' }),
      ],
    },
  ]);
});
