import { read, step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';

const notes = builtPage('radix', {
  open: [] as string[],
  title: null as string | null,
  colour: 'red',
});

behavesTheSame(notes, [
  {
    name: 'a menu that opens on pointer-down',
    steps: [
      step('click', (a) => a.click('#actions'), { open: ['menu'] }),
      step('click', (a) => a.click('#star'), { open: [], saved: ['star'] }),
    ],
  },
  {
    name: 'a submenu that opens on hover',
    steps: [
      step('click', (a) => a.click('#actions'), { open: ['menu'] }),
      read((a) => a.hover('#move'), { open: ['menu', 'menu'] }),
      step('click', (a) => a.click('#later'), { open: [], saved: ['later'] }),
    ],
  },
  {
    name: 'a menu by keys',
    steps: [
      read((a) => a.focus('#actions')),
      step('key', (a) => a.press('Enter'), { open: ['menu'] }),
      read((a) => a.waitFor('#pin:focus')),
      step('key', (a) => a.press('ArrowDown')),
      read((a) => a.waitFor('#star:focus')),
      step('key', (a) => a.press('Enter'), { open: [], saved: ['star'] }),
    ],
  },
  {
    name: 'a context menu',
    steps: [
      step('click', (a) => a.click('#note', { button: 'right' }), { open: ['menu'] }),
      step('click', (a) => a.click('#copy'), { open: [], saved: ['copy'] }),
    ],
  },
  {
    name: 'a select that chooses on pointer-up',
    steps: [
      step('click', (a) => a.click('#colour'), { open: ['listbox'] }),
      step('click', (a) => a.click('#blue'), { open: [], colour: 'blue', saved: ['blue'] }),
    ],
  },
  {
    name: 'a form in a modal',
    steps: [
      step('click', (a) => a.click('#rename'), { open: ['dialog'], title: 'Untitled' }),
      step('type', (a) => a.fill('#title', 'Plans'), { title: 'Plans' }),
      step('submit', (a) => a.click('#save'), { open: [], title: null, saved: ['Plans'] }),
    ],
  },
  {
    name: 'leaving a modal',
    steps: [
      step('click', (a) => a.click('#rename'), { open: ['dialog'], title: 'Untitled' }),
      read((a) => a.waitFor('#title:focus')),
      step('key', (a) => a.press('Escape'), { open: [], title: null }),
      read((a) => a.waitFor('body:not(:has([role=dialog]))')),
      step('click', (a) => a.click('#rename'), { open: ['dialog'], title: 'Untitled' }),
      read((a) => a.waitFor('#title:focus')),
      step('click', (a) => a.clickAt(10, 10), { open: [], title: null }),
    ],
  },
]);
