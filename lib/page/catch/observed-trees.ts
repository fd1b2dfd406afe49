import { lineage, rootOf } from '../dom';
import type { EditLog } from '../restore/edit-log';
import type { FieldMemory } from '../restore/field-memory';
import { DRIVEN_EVENTS, GATED_EVENTS, listen } from './gated-events';

/** Nothing tells of a value that another world sets, or of a new shadow root. */
const SWEEP_MS = 500;

/** The document, and the shadow roots and detached trees whose events do not reach the window. */
export class ObservedTrees {
  private readonly shadowRoots = new Set<ShadowRoot>();
  private hasChanged = true;

  constructor(
    private readonly memory: FieldMemory,
    private readonly editLog: EditLog,
    private readonly handle: (event: Event) => void,
  ) {}

  observeDuring(lifetime: AbortSignal): void {
    const timer = setInterval(() => this.sweep(), SWEEP_MS);
    this.editLog.observe(document);
    lifetime.addEventListener('abort', () => {
      clearInterval(timer);
      this.editLog.stop();
      this.shadowRoots.clear();
      this.hasChanged = true;
    });
  }

  noteChange(): void {
    this.hasChanged = true;
  }

  reach(element: Element): void {
    for (const node of lineage(element)) this.observe(rootOf(node));
  }

  sweep(): void {
    if (this.hasChanged) this.findOpenRoots(document);
    this.hasChanged = false;
    this.memory.sweep(document);
    for (const root of this.shadowRoots) {
      if (root.isConnected) this.memory.sweep(root);
      else this.shadowRoots.delete(root);
    }
  }

  private findOpenRoots(tree: ParentNode): void {
    for (const { shadowRoot } of tree.querySelectorAll('*')) {
      if (!shadowRoot) continue;
      this.observe(shadowRoot);
      this.findOpenRoots(shadowRoot);
    }
  }

  private observe(root: Node): void {
    if (root === document || this.shadowRoots.has(root as ShadowRoot)) return;
    listen(root, [...GATED_EVENTS, ...DRIVEN_EVENTS], this.onInnerEvent);
    if (root.nodeType !== Node.DOCUMENT_FRAGMENT_NODE) return;
    this.shadowRoots.add(root as ShadowRoot);
    this.editLog.observe(root);
  }

  /** Each event is handled once, at the top of its path. */
  private readonly onInnerEvent = (event: Event) => {
    if (event.composedPath().at(-1) === event.currentTarget) this.handle(event);
  };
}
