import type { Browser, ElementHandle, Page } from 'puppeteer';
import { extensionUrl } from './chrome';

const APPROVAL_URL = extensionUrl('approval.html');
const CARD = '[data-approval]';

export interface Card {
  id: string;
  kind: string;
  text: string;
}

/** Works the real approval window, over the test's own connection. */
export class Person {
  constructor(private readonly browser: Browser) {}

  async window(): Promise<Page> {
    const target = await this.browser.waitForTarget((t) => t.url().startsWith(APPROVAL_URL));
    return target.asPage();
  }

  /** The card on screen now, if there is one. */
  async peek(): Promise<Card | undefined> {
    const target = this.browser.targets().find((t) => t.url().startsWith(APPROVAL_URL));
    try {
      return await (await target?.asPage())?.$eval(CARD, (card) => ({
        id: card.getAttribute('data-approval') ?? '',
        kind: card.getAttribute('data-kind') ?? '',
        text: (card as HTMLElement).innerText,
      }));
    } catch {
      // No card, or the window is closing.
      return undefined;
    }
  }

  /** Waits for a card, and for this text in it. */
  card(holding = ''): Promise<Card> {
    return until(`a card with "${holding}"`, async () => {
      const card = await this.peek();
      return card?.text.includes(holding) ? card : undefined;
    });
  }

  /** Presses a button of the window, once the guard against stray input lets it count. */
  async press(name: string): Promise<void> {
    const page = await this.window();
    const handle = await page.waitForFunction(
      (label) =>
        [...document.querySelectorAll('button')].find(
          (b) => b.innerText.trim() === label && !b.disabled && b.ariaDisabled !== 'true',
        ),
      { polling: 20 },
      name,
    );
    await (handle as ElementHandle<HTMLButtonElement>).click();
  }

  async allow(holding = ''): Promise<Card> {
    const card = await this.card(holding);
    await this.press('Allow once');
    return this.gone(card);
  }

  async refuse(reason: string, holding = ''): Promise<Card> {
    const card = await this.card(holding);
    await this.press('Refuse');
    const page = await this.window();
    await (await page.waitForSelector(`${CARD} textarea`))?.focus();
    await page.keyboard.sendCharacter(reason);
    await this.press('Confirm refusal');
    return this.gone(card);
  }

  private gone(card: Card): Promise<Card> {
    return until('the card to go', async () =>
      (await this.peek())?.id === card.id ? undefined : card,
    );
  }
}

export async function until<T>(what: string, look: () => Promise<T | undefined>): Promise<T> {
  const deadline = Date.now() + 30_000;
  // Each look costs the browser work, which a long wait would take from what it waits for.
  for (let pauseMs = 15; Date.now() < deadline; pauseMs = Math.min(pauseMs * 1.3, 100)) {
    const found = await look();
    if (found !== undefined) return found;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  throw new Error(`Gave up waiting for ${what}`);
}
