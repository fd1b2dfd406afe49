import { setTimeout } from 'node:timers/promises';
import type { Approval, Decision } from '../../../lib/model/approval';
import { UI_PORT } from '../../../lib/model/names';
import type { Overview } from '../../../lib/model/ui-messages';
import type { Extension } from '../../support/extension';
import { until } from '../../support/person';

/** The window takes no decision sooner. */
const GLANCE_MS = 500;

export interface Prompt {
  approval: Approval;
  /** What the window shows, without what is folded away. */
  text: string;
  isAllowed: boolean;
}

/** A person who reads every card in the approval window, and answers it. */
export class Decider {
  readonly prompts: Prompt[] = [];
  private isOver = false;
  private failure: unknown;

  constructor(
    private readonly extension: Extension,
    private readonly allows: (approval: Approval) => boolean,
  ) {
    this.attend().catch((error) => {
      this.failure = error;
    });
  }

  /** Waits until no card is open. A halt is lifted, or it would hide what the gate does next. */
  async idle(): Promise<void> {
    await until('every card to be answered', async () => {
      if (this.failure) throw this.failure;
      return (await this.open()).length === 0 || setTimeout(200, undefined);
    }).catch(async (cause) => {
      const [open, shown] = [await this.open(), await this.peek()];
      throw new Error(`Unanswered: ${JSON.stringify({ shown, open })}`, { cause });
    });
    const { halts } = await this.extension.overview();
    if (halts.length) await this.extension.request({ type: 'resume' });
  }

  stop(): void {
    this.isOver = true;
  }

  private async open(): Promise<Approval[]> {
    return (await this.extension.overview()).approvals;
  }

  /** Puppeteer can lose the context of a window that opens as another client disconnects. */
  private peek() {
    return this.extension.page.evaluate(() => {
      const card = chrome.extension
        .getViews()
        .map((view) => view.document.querySelector<HTMLElement>('[data-approval]'))
        .find(Boolean);
      return card && { id: card.dataset.approval, text: card.innerText };
    });
  }

  private async attend(): Promise<void> {
    while (!this.isOver) {
      await this.anApproval();
      const [first] = await this.open();
      if (!first) continue;
      await setTimeout(GLANCE_MS);
      await this.answer(first);
    }
  }

  private async answer(first: Approval): Promise<void> {
    const card = await this.peek();
    const open = await this.open();
    // A card that went unanswered was a prompt all the same.
    if (!open.some(({ id }) => id === first.id))
      this.prompts.push({ approval: first, text: '', isAllowed: false });
    const approval = open.find(({ id, queued }) => id === card?.id && !queued);
    if (!card || !approval) return;
    const { id, revision } = approval;
    const prompt = { approval, text: card.text, isAllowed: this.allows(approval) };
    const decision: Decision = prompt.isAllowed
      ? { type: 'allow' }
      : { type: 'refuse', reason: 'Leave that as it is' };
    if (!this.prompts.some((earlier) => earlier.approval.id === id)) this.prompts.push(prompt);
    await this.extension.request({ type: 'decide', id, revision, decision });
  }

  /** Also ends now and then with none, before the call would time out. */
  private anApproval(): Promise<void> {
    return this.extension.page.evaluate(
      (name) =>
        new Promise<void>((resolve) => {
          const port = chrome.runtime.connect({ name });
          const end = () => resolve(port.disconnect());
          port.onMessage.addListener(({ approvals }: Overview) => approvals.length && end());
          port.onDisconnect.addListener(end);
          window.setTimeout(end, 60_000);
        }),
      UI_PORT,
    );
  }
}
