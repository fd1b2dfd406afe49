import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { RuleTerms } from '../../../lib/model/policy';
import type { ActionRecord } from '../../../lib/model/record';
import type { Run } from '../../../lib/model/session';
import { visibleText } from '../../../lib/model/visible-text';
import { inlineText } from '../../../lib/report/markdown';
import { buildReport } from '../../../lib/report/report';
import { reportMarkdown } from '../../../lib/report/report-markdown';
import {
  actionsAt,
  caseOf,
  classified,
  FUTURE,
  NOW,
  recordOf,
  settingsWith,
} from '../policy/samples';

const run: Run = { id: 'run', startedAt: NOW, endedAt: NOW + 60_000, unattended: true };
const settings = settingsWith({
  mode: 'risky',
  blockedSites: ['bank.example'],
  consents: [{ effect: 'destroy', sites: ['staging.example'], expires: FUTURE }],
});
const clicked = (
  name: string,
  effect: ActionRecord['effect'],
  origin?: string,
  more?: Partial<ActionRecord>,
) => recordOf(caseOf(actionsAt(origin, name).click, effect, { settings }), more);

const night = [
  clicked('Next', 'read'),
  clicked('Save', 'write'),
  clicked('Send', 'send'),
  clicked('Reply', 'send'),
  clicked('Send', 'send'),
  clicked('Pay', 'money'),
  recordOf(
    caseOf(actionsAt(undefined, 'Delete account').click, 'destroy', {
      classification: classified('destroy', true),
    }),
  ),
  clicked('Transfer', 'write', 'https://bank.example'),
  clicked('Wipe', 'destroy', 'https://staging.example'),
  clicked('Post', 'send', undefined, {
    requests: [{ method: 'POST', url: 'https://shop.example/posts' }],
    outcome: 'allowed',
  }),
  clicked('Share', 'send', undefined, { outcome: 'refused', reason: 'Not yet' }),
  recordOf(caseOf(actionsAt()['close-tab'], 'write'), {
    outcome: 'interrupted',
    blindSpot: 'closed-from-outside',
  }),
];

test('a night reads as decisions first, whatever the order of its records', () => {
  expect(reportMarkdown(buildReport(run, night.toReversed()))).toMatchInlineSnapshot(`
    "# Countersign report

    Unattended run, started 2027-01-15 12:00:00 UTC. Ended 2027-01-15 12:01:00 UTC.

    Actions: 4 ran, 5 parked, 2 denied or otherwise not done.

    ## Needs a decision

    1. **money**: Click the button “Pay” on shop.example
       - Parked because its effect is money, which always asks.
       - This consent would allow it, with a date of your choice: \`{"effect":"money","sites":["https://shop.example"],"expires":"YYYY-MM-DD"}\`
    2. **destroy**: Click the button “Delete account” on shop.example
       - Parked because deleting an account always needs a person.
       - Only a person can allow it: answer it in the Inbox.
    3. **send**: Click the button “Send” on shop.example (2 times)
       - Parked because its effect is send, and no rule allows it.
       - This rule would allow it: \`{"verdict":"allow","site":"https://shop.example","kinds":["click"],"effects":["read","write","send","unknown"],"control":{"role":"button","name":"Send"}}\`
    4. **send**: Click the button “Reply” on shop.example
       - Parked because its effect is send, and no rule allows it.
       - This rule would allow it: \`{"verdict":"allow","site":"https://shop.example","kinds":["click"],"effects":["read","write","send","unknown"],"control":{"role":"button","name":"Reply"}}\`

    Each also waits in the Inbox, on the extension’s options page, where **Allow next time** needs no rule.

    ## Halted or denied

    - **write**: Click the button “Transfer” on bank.example. Denied by the floor: bank.example is a blocked site.

    ## Otherwise not done

    - **send**: Click the button “Share” on shop.example. Refused by the user. Reason: Not yet

    ## Ran and deserves a look

    - **destroy**: Click the button “Wipe” on staging.example. Allowed: a consent lets destroy pass on this site until 2027-02-01T00:00:00.000Z.
    - **send**: Click the button “Post” on shop.example. Allowed by a person.

    ## What left, and for where

    - **shop.example**
      - Click the button “Post” on shop.example
        - **POST** \`https://shop.example/posts\`

    ## Routine work

    - 2 × click on shop.example

    ## Blind spots

    - A tab was closed from outside, where the gate could not hold it: \`https://shop.example/page\`
    "
  `);
});

test('parked actions that one rule would allow are one decision', () => {
  const drafts = ['Bold', 'Italic'].map((name) =>
    recordOf(caseOf(actionsAt(undefined, name).click, 'write')),
  );
  const { decisions } = buildReport(run, [...night, ...drafts]);
  expect(decisions.map(({ remedy, count, steps }) => [remedy.by, count, steps.length])).toEqual([
    ['consent', 1, 1],
    ['person', 1, 1],
    ['rule', 2, 1],
    ['rule', 1, 1],
    ['rule', 2, 2],
  ]);
});

test('a halt is named by its cause, and by Stop when no budget explains it', () => {
  const halted = (more?: Partial<ActionRecord>) =>
    recordOf(caseOf(actionsAt().click, 'write', { halted: true }), more);
  const causes = (...records: ActionRecord[]) =>
    buildReport(run, records).halts.map(({ cause }) => cause);
  expect(causes(halted({ halt: 'sends' }), halted())).toEqual(['sends']);
  expect(causes(halted(), halted())).toEqual(['stop']);
  expect(reportMarkdown(buildReport(run, [halted({ halt: 'sends' })]))).toContain(
    'past its budget of sends',
  );
});

test('an untrusted policy and a missing end are said', () => {
  const policy = { file: '/project/countersign.json', trusted: false };
  const markdown = reportMarkdown(buildReport({ ...run, endedAt: undefined, policy }, []));
  expect(markdown).toContain('/project/countersign.json is not trusted');
  expect(markdown).toContain('No end is recorded');
  const trusted = buildReport({ ...run, policy: { ...policy, trusted: true } }, []);
  expect(reportMarkdown(trusted)).not.toMatch(/trust/i);
});

const hostile = fc.string({
  unit: fc.constantFrom(
    ...'`*_[]()<>!#|~\\&\n "a',
    '\n# ',
    '<img src=x>',
    '![a](https://evil.test)',
    'www.evil.test',
    'me@evil.test',
    '&lt;',
    '\u001b',
  ),
  minLength: 1,
  maxLength: 8,
});

test('text from a site renders as that same text', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const tokens = marked.Lexer.lexInline(`“${inlineText(text)}”`);
      for (const { type } of tokens) expect(['text', 'escape', 'codespan']).toContain(type);
      const shown = tokens.map((token) => ('text' in token ? token.text : '')).join('');
      expect(shown).toBe(`“${visibleText(text)}”`);
    }),
    { numRuns: 1_000 },
  );
});

test('no label, reason or name adds an element to the report', () => {
  const elementsWith = (text: string) => {
    const tool = { ...actionsAt().tool, name: text, arguments: { text } };
    const records = [
      clicked(text, 'send'),
      clicked(text, 'send', undefined, { outcome: 'refused', reason: text }),
      recordOf(caseOf(tool, 'unknown')),
      recordOf(caseOf(tool, 'unknown', { floor: text })),
    ];
    const named = { ...run, agent: text, policy: { file: text, trusted: false } };
    const html = marked.parse(reportMarkdown(buildReport(named, records)), { async: false });
    return html.match(/<(?!code|\/)\w+/g);
  };
  fc.assert(
    fc.property(hostile, (text) => void expect(elementsWith(text)).toEqual(elementsWith('a'))),
  );
});

test('what the relay held in a frame that the gate could not enter is ranked like the rest', () => {
  const blindSpot = 'frame-not-entered';
  const report = buildReport(run, [
    clicked('Wipe', 'destroy', 'https://staging.example', { blindSpot }),
    clicked('Pay', 'money', undefined, { blindSpot, outcome: 'refused', reason: 'Not yet' }),
  ]);
  expect(report.totals).toEqual({ ran: 1, parked: 0, notDone: 1 });
  expect([report.notable.length, report.unfinished.length, report.blindSpots.length]).toEqual([
    1, 1, 2,
  ]);
});

test('no rule is offered that could not allow its item', () => {
  const remedies = (record: ActionRecord, rules: RuleTerms[] = [], more = {}) =>
    buildReport(run, [record], { rules, settings: settingsWith(more), now: NOW }).decisions.map(
      ({ remedy }) => remedy.by,
    );
  const send = clicked('Send', 'send');
  expect(remedies(send)).toEqual(['rule']);
  expect(remedies(send, [{ verdict: 'ask', effects: ['send'] }])).toEqual(['person']);
  expect(remedies(clicked('Pay', 'money'), [], { blockedSites: ['shop.example'] })).toEqual([
    'person',
  ]);
  const retry = { ...actionsAt().request, cause: { by: 'retry' } } as const;
  expect(remedies(recordOf(caseOf(retry, 'send')))).toEqual(['person']);
  const storedInVain = { by: 'rule', rule: { verdict: 'allow', site: 'shop.example' } } as const;
  expect(remedies(clicked('Send', 'send', 'null', { remedy: storedInVain }))).toEqual(['person']);
});

describe('what was overwritten', () => {
  const ran = (action: Action, outcome: ActionRecord['outcome'] = 'allowed') =>
    recordOf(caseOf(action, 'write'), { outcome });
  const typed = (text: string, old?: string, outcome?: ActionRecord['outcome']) =>
    ran(
      {
        ...actionsAt(undefined, 'Bio').type,
        text: { text },
        replaces: old ? { text: old } : undefined,
      },
      outcome,
    );
  const changes = (...records: ActionRecord[]) =>
    buildReport(run, records).overwritten.map(({ was, now }) => [was.text, now.text]);

  test('stands once, from the first text to the last', () => {
    const bio = {
      name: 'b',
      label: 'Bio',
      purpose: 'text',
      value: { text: 'c' },
      was: { text: 'a' },
    } as const;
    const save = ran({ ...actionsAt().submit, fields: [bio] });
    expect(changes(typed('b', 'a'), typed('c', 'b'), save)).toEqual([['a', 'c']]);
  });

  test("leaves out the run's own text, and what did not run", () => {
    expect(changes(typed('a'), typed('b', 'a'), typed('y', 'x', 'parked'))).toEqual([]);
  });

  const bio = { label: 'Bio', purpose: 'text', value: { text: 'b' }, was: { text: 'a' } } as const;
  const save = (outcome?: ActionRecord['outcome'], text = 'b') =>
    ran({ ...actionsAt().submit, fields: [{ ...bio, name: 'b', value: { text } }] }, outcome);

  test('leaves out a text whose Save was stopped, until it is saved after all', () => {
    expect(changes(typed('b', 'a'), save('parked'))).toEqual([]);
    expect(changes(typed('b', 'a'), save('parked'), save())).toEqual([['a', 'b']]);
  });

  test('keeps what was saved before a later Save was stopped', () => {
    const records = [typed('b', 'a'), save(), typed('c', 'b'), save('refused', 'c')];
    expect(changes(...records)).toEqual([['a', 'b']]);
  });

  test('leaves out a choice whose request was refused', () => {
    const choice = ran({ ...actionsAt().select, chosen: ['Anyone'], replaces: ['Only me'] });
    const request = { ...actionsAt().request, cause: { by: 'allowed', id: choice.id } } as const;
    expect(changes(choice, ran(request, 'refused'))).toEqual([]);
    expect(changes(choice, ran(request))).toEqual([['Only me', 'Anyone']]);
  });

  test('stands once when the request has another name for the field', () => {
    const fields = [{ name: 'about', value: { text: '<p>b</p>' }, was: { text: 'a' } }];
    expect(changes(typed('b', 'a'), ran({ ...actionsAt().request, fields }))).toEqual([['a', 'b']]);
  });

  test('keeps two fields apart that had the same text', () => {
    const fields = ['Adults', 'Children'].map((label) => ({ ...bio, name: label, label }));
    expect(changes(ran({ ...actionsAt().submit, fields }))).toHaveLength(2);
  });

  test('can be copied from the Markdown as it was', () => {
    const old = 'First line\n\n```\n# <b>not</b> *markup*\n  indented';
    const blocks: string[] = [];
    marked.walkTokens(
      marked.lexer(reportMarkdown(buildReport(run, [typed('new', old)]))),
      (token) => {
        if (token.type === 'code') blocks.push(token.text);
      },
    );
    expect(blocks).toEqual([old]);
  });
});

test('nothing left by opening a reply, or by a form whose request was refused', () => {
  const reply = clicked('Reply', 'send', undefined, { outcome: 'allowed' });
  const form = recordOf(caseOf(actionsAt().submit, 'send'), { outcome: 'allowed' });
  const request = { ...actionsAt().request, cause: { by: 'allowed', id: form.id } } as const;
  const refused = recordOf(caseOf(request, 'destroy'), { outcome: 'refused' });
  expect(buildReport(run, [reply, form, refused]).left).toEqual([]);
  expect(buildReport(run, [form]).left).toHaveLength(1);
});

test('what left stands under the site that it went to, with its values', () => {
  const message = {
    recipients: [{ label: 'To', value: { text: 'Ada' } }],
    body: { text: 'See you at noon' },
    attachments: [],
  };
  const requests = [{ method: 'POST', url: 'https://api.mail.example/send' }];
  const mail = caseOf({ ...actionsAt(undefined, 'Send').click, stakes: { message } }, 'send');
  const report = buildReport(run, [
    recordOf(mail, { outcome: 'allowed', requests }),
    recordOf(mail),
  ]);
  expect(report.left.map(({ site, departures }) => [site, departures.length])).toEqual([
    ['api.mail.example', 1],
  ]);
  expect(reportMarkdown(report)).toContain(
    '    - **POST** `https://api.mail.example/send`\n    - “To”: “Ada”\n    - “See you at noon”',
  );
});
