// Tells the worker what a document shows while an agent could read it, as soon as it shows it.
import type { Reading } from '../../model/carried';
import { isTextBox } from '../dom';
import { Shown } from './shown';
import { offersSignIn } from './sign-in';

/** Changes are told at once, up to this many in a period. A page that changes more is told of once a period. */
const BURST = 20;
const PERIOD_MS = 500;
/** Anything less holds no address, number, token or run of words. */
const MAY_BE_DISTINCTIVE = /@|\d{4}|\S{10}|(\S+\s+){3}\S/;
const MOST_AWAITED = 1000;
const CHANGES = { childList: true, characterData: true, subtree: true };

export class Reader {
  private readonly unread = new Set<Node>();
  private readonly observer = new MutationObserver((changes) => this.onChanges(changes));
  private readonly partners = new Set<string>();
  /** A custom element gets its shadow root when its script comes, and no observer sees that. */
  private awaited: Element[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private period = { since: 0, told: 0 };
  private lifetime: AbortSignal | undefined;
  private offersSignIn = false;

  constructor(
    private readonly tell: (reading: Reading) => void,
    /** An action is held, and what it would type may be in the document meanwhile. */
    private readonly isBusy: () => boolean,
  ) {}

  readDuring(signal: AbortSignal): void {
    if (this.lifetime === signal) return;
    this.lifetime = signal;
    signal.addEventListener('abort', () => this.stop());
    const options = { capture: true, signal };
    addEventListener('change', (event) => this.noteField(event.composedPath()[0]), options);
    addEventListener('load', () => this.read(), { signal });
    if (document.readyState === 'loading') {
      addEventListener('DOMContentLoaded', () => this.begin(), options);
      this.readAllSoon();
    } else this.begin();
  }

  /** Setting a field's value changes nothing that an observer sees. */
  noteField(field: unknown): void {
    if (this.lifetime?.aborted !== false || !isTextBox(field)) return;
    this.unread.add(field);
    queueMicrotask(() => this.readInTurn());
  }

  readAll(): void {
    if (this.lifetime?.aborted !== false) return;
    this.unread.add(document);
    this.read();
  }

  /** For a document that is slow to load, and for a worker that has forgotten. */
  readAllSoon(): void {
    if (this.lifetime?.aborted !== false) return;
    this.unread.add(document);
    this.timer ??= setTimeout(() => this.read(), PERIOD_MS);
  }

  private begin(): void {
    this.observer.observe(document, CHANGES);
    this.readAll();
  }

  private stop(): void {
    this.observer.disconnect();
    this.unread.clear();
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private onChanges(changes: MutationRecord[]): void {
    for (const { type, target, addedNodes } of changes)
      for (const node of type === 'childList' ? addedNodes : [target])
        this.unread.add(node instanceof Text ? (node.parentNode ?? node) : node);
    this.readInTurn();
  }

  private readInTurn(): void {
    if (this.unread.size === 0) return;
    const now = performance.now();
    if (now - this.period.since > PERIOD_MS) this.period = { since: now, told: 0 };
    if (this.period.told++ < BURST) this.read();
    else this.timer ??= setTimeout(() => this.read(), PERIOD_MS);
  }

  /** Tells all that is still untold. */
  read(): void {
    const { unread } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const element of this.awaited) if (element.shadowRoot) unread.add(element);
    if (unread.size === 0) return;
    const shown = new Shown();
    for (const node of unread) if (!hasAncestorIn(unread, node)) shown.add(node);
    // A page can sign its visitor in without loading again.
    if (unread.has(document) || this.offersSignIn) this.offersSignIn = offersSignIn();
    unread.clear();
    this.awaited = [...this.awaited, ...shown.undefinedElements]
      .filter(({ shadowRoot }) => !shadowRoot)
      .slice(-MOST_AWAITED);
    for (const root of shown.shadowRoots) this.observer.observe(root, CHANGES);
    const { whole: text, links, titles } = shown;
    if (links.size > 0 || MAY_BE_DISTINCTIVE.test(text)) {
      this.tell({
        url: location.href,
        origin,
        text,
        links: [...links],
        titles,
        partners: this.newPartners(),
        seesCookie: seesCookie(),
        offersSignIn: this.offersSignIn,
        isAltered: this.isBusy(),
      });
    }
    if (document.readyState === 'loading') this.readAllSoon();
  }

  private newPartners(): string[] {
    const { partners } = this;
    return performance
      .getEntriesByType('resource')
      .map(({ name }) => name.split('/', 3).join('/'))
      .filter((origin) => partners.size < partners.add(origin).size);
  }
}

function seesCookie(): boolean {
  try {
    return document.cookie !== '';
  } catch {
    // A sandboxed frame may not look.
    return false;
  }
}

function hasAncestorIn(nodes: Set<Node>, node: Node): boolean {
  const parentOf = (child: Node): Node | null => Reflect.get(Node.prototype, 'parentNode', child);
  for (let above = parentOf(node); above; above = parentOf(above))
    if (nodes.has(above)) return true;
  return false;
}
