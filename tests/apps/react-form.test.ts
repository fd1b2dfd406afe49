import { step } from './harness/flow';
import { builtPage } from './harness/pages';
import { behavesTheSame } from './harness/same-behaviour';

const LONG = 'A long story. '.repeat(10).trim();

/** As scripts do, to get past React's own record of the value. */
function setByScript(): void {
  const field = document.querySelector('#name');
  Reflect.set(HTMLInputElement.prototype, 'value', 'Grace', field);
  field?.dispatchEvent(new Event('input', { bubbles: true }));
}

const profile = builtPage('profile', {
  name: 'Ada',
  email: 'ada@example.test',
  phone: '',
  about: 'Nothing yet',
  born: '1990-01-01',
  layout: 'free',
  news: false,
  size: 'small',
  adrift: [] as string[],
});

behavesTheSame(profile, [
  {
    name: 'replacing text and saving',
    steps: [
      step('type', (a) => a.fill('#name', 'Zoë'), { name: 'Zoë' }),
      step('type', (a) => a.fill('#email', 'zoe@example.test'), { email: 'zoe@example.test' }),
      step('submit', (a) => a.click('#save'), {
        saved: [`Zoë|zoe@example.test||Nothing yet|1990-01-01|free|false|small`],
      }),
    ],
  },
  {
    name: 'choosing',
    steps: [
      step('select', (a) => a.fill('#layout', 'grid'), { layout: 'grid' }),
      step('click', (a) => a.click('#news'), { news: true }),
      step('click', (a) => a.click('#large'), { size: 'large' }),
    ],
  },
  {
    name: 'typing in a field that formats its text',
    steps: [
      step('click', (a) => a.click('#phone')),
      step('type', (a) => a.type('5550123'), { phone: '555-0123' }),
      step('submit', (a) => a.press('Enter'), {
        saved: ['Ada|ada@example.test|555-0123|Nothing yet|1990-01-01|free|false|small'],
      }),
    ],
  },
  {
    name: 'adding to a field, and writing two lines',
    steps: [
      step('type', (a) => a.fill('#name', 'Ada Byron'), { name: 'Ada Byron' }),
      step('type', (a) => a.fill('#about', 'One\nTwo'), { about: 'One\nTwo' }),
    ],
  },
  {
    name: 'a value set by script',
    steps: [step('type', (a) => a.evaluate(setByScript), { name: 'Grace' })],
  },
  {
    name: 'a long text and a date',
    only: 'Playwright',
    steps: [
      step('type', (a) => a.fill('#about', LONG), { about: LONG }),
      step('type', (a) => a.fill('#born', '2001-02-03'), { born: '2001-02-03' }),
    ],
  },
  {
    name: 'a long text, set in a way that React ignores',
    only: 'Puppeteer',
    steps: [step('type', (a) => a.fill('#about', LONG), { adrift: ['about'] })],
  },
]);
