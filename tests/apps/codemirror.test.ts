import { step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';

const EDITOR = '.cm-content';
const LONG = 'total += 1;\n'.repeat(10).trim();

const script = builtPage('codemirror', { code: 'let total = 1;', showsItsState: true });

behavesTheSame(script, [
  {
    name: 'replacing the code and saving',
    steps: [
      step('type', (a) => a.fill(EDITOR, 'run(2);'), { code: 'run(2);' }),
      step('click', (a) => a.click('#save'), { saved: ['run(2);'] }),
    ],
  },
  {
    name: 'replacing the code with a bracket, which would wrap a selection',
    only: 'Puppeteer',
    steps: [step('type', (a) => a.fill(EDITOR, '[1]'), { code: '[1]' })],
  },
  {
    name: 'replacing the code with many lines',
    steps: [step('type', (a) => a.fill(EDITOR, LONG), { code: LONG })],
  },
  {
    name: 'a block that closes and indents itself',
    steps: [
      step('click', (a) => a.click(EDITOR)),
      step('type', (a) => a.type(' if (1) {'), { code: 'let total = 1; if (1) {}' }),
      step('key', (a) => a.press('Enter'), { code: 'let total = 1; if (1) {\n  \n}' }),
      step('type', (a) => a.type('go("'), { code: 'let total = 1; if (1) {\n  go("")\n}' }),
    ],
  },
  {
    name: 'deleting, a shortcut, and undoing',
    steps: [
      step('click', (a) => a.click(EDITOR)),
      step('type', (a) => a.press('Backspace'), { code: 'let total = 1' }),
      step('key', (a) => a.press('Control+/'), { code: '// let total = 1' }),
      step('key', (a) => a.press('Control+z'), { code: 'let total = 1' }),
    ],
  },
  {
    name: 'taking a completion',
    steps: [
      step('click', (a) => a.click(EDITOR)),
      step('type', (a) => a.type(' tot'), { code: 'let total = 1; tot' }),
      step('click', (a) => a.click('[role=option]'), { code: 'let total = 1; total' }),
    ],
  },
]);
