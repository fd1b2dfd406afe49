// DOM look-ups that see through open and closed shadow roots.

const TEXT_TYPES = /^(text|search|url|tel|email|password|number)$/;
/** All that the DOM standard lets a page attach a shadow root to. */
const MAY_HAVE_SHADOW =
  /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

// A form's fields shadow its own members by name, so look-ups go through the prototypes.
const member = <T extends object, Name extends keyof T>(owner: T, name: Name, node: unknown) =>
  Reflect.get(owner, name, node) as T[Name];

// A node keeps the prototypes of the frame that made it, so `instanceof` fails on adopted nodes.
export const isElement = (node: unknown): node is Element => !!(node as Element | null)?.tagName;

export const tagOf = (element: Element): string => member(Element.prototype, 'localName', element);

export const is = <Tag extends keyof HTMLElementTagNameMap>(
  node: unknown,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag] => isElement(node) && tagOf(node) === tag;

export const rootOf = (node: Node): Node => Node.prototype.getRootNode.call(node);

export const isTextBox = (node: unknown): node is TextBox =>
  is(node, 'textarea') || (is(node, 'input') && TEXT_TYPES.test(node.type));

export const isRichText = (node: Element): boolean =>
  (node as HTMLElement).isContentEditable === true;

export const takesText = (node: Element): boolean =>
  isTextBox(node) ? !node.readOnly : isRichText(node);

export const textOf = (field: Element): string =>
  isRichText(field) ? (field.textContent ?? '') : ((field as TextBox).value ?? '');

export const attribute = (element: Element, name: string): string | null =>
  Element.prototype.getAttribute.call(element, name);

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

function parentOf(node: Element): Element | undefined {
  const parent: Node | null =
    member(Element.prototype, 'assignedSlot', node) ?? member(Node.prototype, 'parentNode', node);
  return isElement(parent) ? parent : (parent as ShadowRoot | null)?.host;
}

/** The element and its ancestors, as they are rendered. */
export function lineage(element: Element): Element[] {
  const line = new Set<Element>();
  for (let node: Element | undefined = element; node && !line.has(node); node = parentOf(node)) {
    line.add(node);
  }
  return [...line];
}

export const closest = (element: Element, selector: string): Element | undefined =>
  lineage(element).find((node) => matches(node, selector));

export const isWithin = (inner: Element, outer: Element): boolean => lineage(inner).includes(outer);

/** `labels` searches the whole document, which only a field with an id needs. */
export const firstLabelOf = (field: Element): HTMLLabelElement | undefined =>
  attribute(field, 'id') || matches(field, 'label *')
    ? (field as HTMLInputElement).labels?.[0]
    : undefined;

export const shadowOf = (element: Element): ShadowRoot | null =>
  element.shadowRoot ??
  (element instanceof HTMLElement && MAY_HAVE_SHADOW.test(tagOf(element))
    ? chrome.dom.openOrClosedShadowRoot(element)
    : null);

function descend(start: Element | null, pick: (root: ShadowRoot) => Element | null): Element {
  const element = start ?? document.documentElement;
  const root = shadowOf(element);
  const inner = root && pick(root);
  return inner && inner.getRootNode() === root ? descend(inner, pick) : element;
}

export const focusedElement = (): Element =>
  descend(document.activeElement, (root) => root.activeElement);

export const elementAt = (x: number, y: number): Element =>
  descend(document.elementFromPoint(x, y), (root) => root.elementFromPoint(x, y));

/** Every element under the root, shadow trees included. */
export function everyElement(root: ParentNode = document): Element[] {
  return [...root.querySelectorAll('*')].flatMap((element) => {
    const shadow = shadowOf(element);
    return shadow ? [element, ...everyElement(shadow)] : element;
  });
}

/** Hides the event from the page, and lets the browser act on it. */
export const hide = (event: Event): void => event.stopImmediatePropagation();

export function swallow(event: Event): void {
  hide(event);
  // Cancelling a pointerdown would drop the mousedown that tells the click count.
  if (event.cancelable && !/^(pointer|touchstart)/.test(event.type)) event.preventDefault();
}

type Navigation = EventTarget & { currentEntry: { key: string } | null };

export const navigationOf = (): Navigation | undefined => Reflect.get(window, 'navigation');
