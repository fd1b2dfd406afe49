import type { KeyInput, Page } from 'puppeteer';
import { expect } from 'vitest';
import { classify } from '../../lib/policy/classify';
import { sentenceFor } from '../../lib/policy/sentence';
import type { Alone } from './alone';
import type { StakesCase, Step } from './stakes-cases';

async function press(page: Page, chord: string): Promise<void> {
  const keys = chord.split('+') as KeyInput[];
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.toReversed()) await page.keyboard.up(key);
}

/** Returns whether the step is an action. */
async function take(page: Page, [how, where, text = '']: Step): Promise<boolean> {
  if (how === 'press') await press(page, where);
  else if (how === 'select') await page.select(where, text);
  else if (how === 'type') {
    await page.focus(where);
    await press(page, 'Control+a');
    await page.keyboard.sendCharacter(text);
  } else if (how === 'right') await page.click(where, { button: 'right' });
  else await page[how](where);
  return how !== 'focus' && how !== 'hover';
}

/** Allows the next action, and gives its outcome once the page has run it or found it stale. */
export async function allowToTheEnd({
  approvals,
  page,
  records,
}: Alone): Promise<string | undefined> {
  const { id } = await approvals.allow();
  await page.waitForFunction(
    () => !document.querySelector('[role=alert]')?.textContent?.includes('is waiting'),
  );
  return (await records()).find((record) => record.id === id)?.outcome;
}

export async function expectStakes(
  alone: Alone,
  { html, steps = [['click', '#x']], says, holds = [], omits = [], effect }: StakesCase,
): Promise<void> {
  const page = await alone.open(`<meta charset="utf-8">${html}`);
  for (const step of steps)
    if ((await take(page, step)) && step !== steps.at(-1))
      expect(await allowToTheEnd(alone)).toBe('allowed');
  const { action } = await alone.approvals.next();
  for (const text of says) expect(sentenceFor(action)).toContain(text);
  for (const text of holds) expect(JSON.stringify(action)).toContain(text);
  for (const text of omits) expect(JSON.stringify(action.stakes ?? {})).not.toContain(text);
  if (effect) expect(classify(action).effect).toBe(effect);
  // Stakes that are found anew at the replay must not differ by themselves.
  expect(await allowToTheEnd(alone)).toBe('allowed');
}
