import { afterAll, beforeAll } from 'vitest';
import { type Gitea, startGitea } from '../support/gitea';
import { type App, step } from './harness/flow';
import { behavesTheSame } from './harness/same-behaviour';

const TITLE = '#issue_title';
const BODY = '.issue-content textarea[name=content]';
const COMMENT = '#comment-form textarea[name=content]';
const LABELS = '.issue-sidebar-combo[data-selection-mode=multiple]:has([name=label_ids])';

let gitea: Gitea;
let cookies: Awaited<ReturnType<Gitea['signIn']>>;
let visits = 0;
beforeAll(async () => {
  gitea = await startGitea();
  cookies = await gitea.signIn();
}, 300_000);
afterAll(() => gitea.close());

function readPage() {
  const value = (selector: string) => document.querySelector<HTMLInputElement>(selector)?.value;
  return {
    path: location.pathname.split('/').slice(3).join('/'),
    title: value('#issue_title') ?? null,
    text: value('#new-issue textarea, #comment-form textarea') ?? null,
    isMenuOpen: !!document.querySelector('.issue-sidebar-combo .menu.visible'),
  };
}

interface Issue {
  title: string;
  body: string;
  state: string;
  labels: { name: string }[];
}

async function readServer(repository: string) {
  const get = async (route: string) => (await gitea.api(`repos/${repository}/${route}`)).json();
  const [issues, comments]: [Issue[], { body: string }[]] = await Promise.all([
    get('issues?state=all'),
    get('issues/comments'),
  ]);
  return {
    issues: issues
      .map(({ title, body, state, labels }) =>
        [title, body, state, ...labels.map(({ name }) => name)].join('|'),
      )
      .sort(),
    comments: comments.map(({ body }) => body),
  };
}

type State = ReturnType<typeof readPage> & Awaited<ReturnType<typeof readServer>>;

const tracker: App<State> = {
  begins: {
    path: 'issues',
    title: null,
    text: null,
    isMenuOpen: false,
    issues: ['Old||open'],
    comments: [],
  },
  async visit(browser) {
    const name = `visit-${++visits}`;
    const repository = `${gitea.user}/${name}`;
    await gitea.api('user/repos', 'POST', { name });
    await gitea.api(`repos/${repository}/labels`, 'POST', { name: 'bug', color: '#ee0701' });
    await gitea.api(`repos/${repository}/issues`, 'POST', { title: 'Old' });
    await browser.setCookie(...cookies);
    return {
      url: gitea.url(`${repository}/issues`),
      read: async (page) => ({
        ...(await page.evaluate(readPage)),
        ...(await readServer(repository)),
      }),
    };
  },
};

behavesTheSame(tracker, [
  {
    name: 'writing an issue with a label',
    steps: [
      step('click', (a) => a.follow('a.issue-list-new'), {
        path: 'issues/new',
        title: '',
        text: '',
      }),
      step('type', (a) => a.fill(TITLE, 'It rains'), { title: 'It rains' }),
      step('click', (a) => a.click(`${LABELS} .dropdown`), { isMenuOpen: true }),
      step('click', (a) => a.click(`${LABELS} .menu a.item[data-value]`)),
      step('click', (a) => a.click(BODY), { isMenuOpen: false }),
      step('type', (a) => a.type('Indoors too'), { text: 'Indoors too' }),
      step('submit', (a) => a.click('#new-issue .issue-content-left button.primary'), {
        path: 'issues/2',
        title: null,
        text: '',
        issues: ['It rains|Indoors too|open|bug', 'Old||open'],
      }),
    ],
  },
  {
    name: 'closing an issue with a comment',
    steps: [
      step('click', (a) => a.follow('#issue-list a.issue-title'), { path: 'issues/1', text: '' }),
      step('type', (a) => a.fill(COMMENT, 'Done'), { text: 'Done' }),
      step('submit', (a) => a.click('#status-button'), {
        text: '',
        issues: ['Old||closed'],
        comments: ['Done'],
      }),
    ],
  },
]);
