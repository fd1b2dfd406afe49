import path from 'node:path';
import { step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';
import { FIXTURES } from './harness/set-up';

const [LIST, LETTER] = [
  path.join(FIXTURES, 'files/list.txt'),
  path.join(FIXTURES, 'files/letter.txt'),
];
const ZONE = '.uppy-Dashboard-AddFiles';
const UPLOAD = '.uppy-StatusBar-actionBtn--upload';

/** As Playwright's documentation and its MCP server drop a file. */
function dropByScript(): void {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File(['Made up'], 'made.txt', { type: 'text/plain' }));
  const zone = document.querySelector('.uppy-Dashboard-AddFiles');
  for (const type of ['dragenter', 'dragover', 'drop'])
    zone?.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
}

const hovering = { isInviting: true };

const uploader = builtPage('uppy', { files: [] as string[], isInviting: false });

behavesTheSame(uploader, [
  {
    name: 'setting its hidden input, and taking one file out',
    steps: [
      step('upload', (a) => a.upload('input[type=file]', [LIST, LETTER]), {
        files: ['list.txt', 'letter.txt'],
      }),
      step('click', (a) => a.click('.uppy-Dashboard-Item-action--remove'), {
        files: ['letter.txt'],
      }),
      step('click', (a) => a.click(UPLOAD), { saved: ['Dear all\n'] }),
    ],
  },
  {
    name: 'its file chooser',
    steps: [
      step('click', (a) => a.openChooser('.uppy-Dashboard-browse')),
      step('upload', (a) => a.choose([LIST]), { files: ['list.txt'] }),
    ],
  },
  {
    name: 'a drop from the desktop',
    steps: [
      {
        asks: 'upload',
        act: (a) => a.drop(ZONE, [LIST]),
        changes: { files: ['list.txt'] },
        hovering,
      },
      step('click', (a) => a.click(UPLOAD), { saved: ['Milk and bread\n'] }),
    ],
  },
  {
    name: 'a drop by script',
    steps: [
      {
        asks: 'upload',
        act: (a) => a.evaluate(dropByScript),
        changes: { files: ['made.txt'] },
        hovering,
      },
      step('click', (a) => a.click(UPLOAD), { saved: ['Made up'] }),
    ],
  },
]);
