import { read, step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';

const tasks = builtPage('tasks', {
  tasks: ['Sweep'],
  draft: '',
  editing: null as string | null,
  count: 0,
  fruit: '',
  suggested: null as string | null,
  picked: '',
  digits: ',,,',
});

behavesTheSame(tasks, [
  {
    name: 'adding two tasks with Enter',
    steps: [
      step('type', (a) => a.fill('#new', 'Cook'), { draft: 'Cook' }),
      step('key', (a) => a.press('Enter'), { draft: '', tasks: ['Sweep', 'Cook'] }),
      step('type', (a) => a.fill('#new', 'Cook more'), { draft: 'Cook more' }),
      step('key', (a) => a.press('Enter'), { draft: '', tasks: ['Sweep', 'Cook', 'Cook more'] }),
    ],
  },
  {
    name: 'editing in place',
    steps: [
      {
        asks: 'click',
        act: (a) => a.click('li', { count: 2 }),
        changes: { editing: 'Sweep' },
        isDouble: true,
      },
      step('type', (a) => a.fill('#edit', 'Mop'), { editing: 'Mop' }),
      step('click', (a) => a.click('h1'), { editing: null, tasks: ['Mop'] }),
    ],
  },
  {
    name: 'pressing one button three times',
    steps: [1, 2, 3].map((count) => step('click', (a) => a.click('#more'), { count })),
  },
  {
    name: 'picking a suggestion by keys',
    steps: [
      step('type', (a) => a.fill('#fruit', 'Ap'), { fruit: 'Ap', suggested: 'Apple' }),
      step('key', (a) => a.press('ArrowDown'), { suggested: 'Apricot' }),
      step('key', (a) => a.press('Enter'), {
        fruit: 'Apricot',
        picked: 'Apricot',
        suggested: null,
      }),
    ],
  },
  {
    name: 'picking a suggestion by mouse',
    steps: [
      step('type', (a) => a.fill('#fruit', 'B'), { fruit: 'B', suggested: 'Banana' }),
      step('click', (a) => a.click('#Banana'), {
        fruit: 'Banana',
        picked: 'Banana',
        suggested: null,
      }),
    ],
  },
  {
    name: 'typing in boxes that hand the focus on',
    steps: [
      read((a) => a.focus('#digit0')),
      step('type', (a) => a.type('2468'), { digits: '2,4,6,8' }),
    ],
  },
]);
