import { isWithin } from '../dom';

/** Undoes edits of rich text that could not be cancelled: an input method's, or a script's. */
export class EditLog {
  private readonly observer: MutationObserver;

  /** `onChange` hears of every change in the observed trees. */
  constructor(onChange: () => void) {
    this.observer = new MutationObserver(onChange);
  }

  observe(root: Node): void {
    this.observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
  }

  stop(): void {
    this.observer.disconnect();
  }

  /** Undoes what the running script or command has changed in the field. Returns a way to redo it. */
  undo(field: Element): () => void {
    const records = this.observer.takeRecords();
    const touched = new Set<Node>([field]);
    // A node that was taken out of the field no longer shows where it was.
    const inField = records.reverse().filter(({ target, removedNodes }) => {
      const element = target.parentElement ?? (target as Element);
      const isInside = touched.has(target) || (target.isConnected && isWithin(element, field));
      if (isInside) for (const node of removedNodes) touched.add(node);
      return isInside;
    });
    const redo = inField.map(reverse).reverse();
    this.observer.takeRecords();
    return () => {
      for (const change of redo) change();
    };
  }
}

function reverse(record: MutationRecord): () => void {
  const { target, addedNodes, removedNodes, nextSibling, oldValue } = record;
  if (record.type === 'characterData') {
    const newValue = target.nodeValue;
    target.nodeValue = oldValue;
    return () => {
      target.nodeValue = newValue;
    };
  }
  const swap = (out: NodeList, back: NodeList) => {
    for (const node of out) (node as ChildNode).remove();
    for (const node of back)
      target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
  };
  swap(addedNodes, removedNodes);
  return () => swap(removedNodes, addedNodes);
}
