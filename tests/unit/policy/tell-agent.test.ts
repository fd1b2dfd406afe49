import { describe, expect, test } from 'vitest';
import { type ActionRecord, EndCause, Outcome, wasAllowed } from '../../../lib/model/record';
import { sentenceFor } from '../../../lib/policy/sentence';
import { tellAgent, waitingNotice } from '../../../lib/policy/tell-agent';
import { actionsAt, caseOf, placeAt, recordOf, TYPED } from './samples';

const actions = actionsAt('http://localhost:3000');
const told = (more: Partial<ActionRecord>) =>
  tellAgent(recordOf(caseOf(actions.click, 'write'), more));

describe('what the agent is told', () => {
  const refusal = 'Refused by the user. Reason: Use the blue one';

  test('a refusal ends its line with the reason', () =>
    expect(told({ outcome: 'refused', reason: 'Use the blue one' }).split('\n')[0]).toBe(refusal));

  test('a step withdrawn behind a refusal passes it on', () => {
    const text = told({ outcome: 'withdrawn', cause: 'earlier-step', reason: 'Use the blue one' });
    expect(text).toMatch(/^Withdrawn: /);
    expect(text.split('\n')).toContain(refusal);
  });

  test('parked says why, and what would have allowed it', () => {
    expect(told({})).toMatch(
      /^Parked: .*nobody is attending.*A rule to allow any action on localhost:3000 when its effect is read or write would have allowed it/,
    );
    expect(tellAgent(recordOf(caseOf(actions.click, 'destroy')))).toMatch(
      /always asks.*A consent for destroy on localhost:3000 would/,
    );
    expect(tellAgent(recordOf(caseOf(actions.question, 'read')))).toContain('Only a person');
  });

  test.each(Outcome.options.filter((each) => !wasAllowed(each) && each !== 'refused'))(
    '%s begins with its name, says not done, and is no refusal',
    (outcome) => {
      for (const cause of [undefined, ...EndCause.options]) {
        const text = told({ outcome, cause });
        expect(text.split(':')[0]).toBe(outcome.charAt(0).toUpperCase() + outcome.slice(1));
        const isUnknown = outcome === 'interrupted' && cause === 'unconfirmed';
        expect(text).toContain(isUnknown ? 'not known to have run' : 'was not done');
        expect(text).toMatch(/carry on|Read the page again|Stop and tell/);
        expect(text).not.toMatch(/refus|undefined/i);
      }
    },
  );

  test('a replay that broke off admits that part may have run', () =>
    expect(told({ outcome: 'interrupted', cause: 'replay-failed' })).toContain('Part of it may'));

  test('a halt says to stop, and why', () => {
    const text = told({ halt: 'repeats' });
    expect(text).toMatch(/Stop and tell the user.*same blocked action/);
    expect(text).not.toContain('carry on');
  });

  test("a question's answer is passed on", () =>
    expect(told({ outcome: 'allowed', answer: 'Size M' })).toBe('The user answered: Size M'));

  test.each(Object.values(actionsAt(undefined, 'A label')))(
    'nothing that a page may read quotes a $kind',
    (action) => {
      expect(waitingNotice(action)).toMatch(
        /waiting for the user's approval.*must not be repeated/,
      );
      const texts = Outcome.options.flatMap((outcome) =>
        (['write', 'send'] as const).map((effect) =>
          tellAgent(recordOf(caseOf(action, effect), { outcome })),
        ),
      );
      expect([waitingNotice(action), ...texts].join()).not.toMatch(new RegExp(`${TYPED}|A label`));
    },
  );
});

describe('the sentence', () => {
  test('says each kind in one line', () => {
    expect(Object.values(actionsAt()).map(sentenceFor)).toEqual([
      'Click the button “Go” on shop.example',
      'Type “my private words” into the textbox “Go” on shop.example',
      'Press Enter in the button “Go” on shop.example',
      'Choose “my private words” in the button “Go” on shop.example',
      'Drag the button “Go” onto an unnamed list on shop.example',
      'Submit a form with the button “Go” (POST https://shop.example/post) on shop.example',
      'Upload “a.pdf” to the button “Go” on shop.example',
      'Close the tab on shop.example',
      'Accept the dialog “Go” on shop.example',
      'Send POST https://shop.example/api from a script on shop.example',
      'Open https://shop.example/page',
      'Read the cookies of https://shop.example',
      'Run the tool “run_code”',
      'Ask for approval: “my private words”',
      'Ask the user: “my private words”',
    ]);
  });

  test('names the address of a navigation', () => {
    const text = JSON.stringify({ url: 'chrome://version/', frameId: 'A' });
    expect(sentenceFor({ ...actions.tool, name: 'Page.navigate', arguments: { text } })).toContain(
      'Run the tool “Page.navigate” to open chrome://version/',
    );
  });

  test('names both sites of a frame', () => {
    const place = placeAt('https://pay.example', { topOrigin: 'https://shop.example' });
    expect(sentenceFor({ ...actions.click, place })).toMatch(
      /on pay.example in a frame of shop.example$/,
    );
  });

  test('cuts long text, and spells out what would steer a terminal', () => {
    const sentence = sentenceFor(
      actionsAt(undefined, `\u001b[2J\n\u202e${'😀'.repeat(500)}`).click,
    );
    expect(sentence).toMatch(/“⟨U\+001B⟩\[2J↵⟨U\+202E⟩(😀){74}…”/u);
  });
});
