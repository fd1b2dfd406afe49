// Bounded walks over the page as it is rendered: through shadow roots, slots and same-origin frames.

import { attribute, is, lineage, shadowOf, tagOf } from '../dom';

/** Of a longer list, a walk sees only the beginning. */
const CHILDREN = 100;

export const roles = (names: string): string => names.replace(/\w+/g, '[role=$&]');

/** Its class names and ids as lower-case words, one name to a line: "mail-row", "MailRow" and "mail_row" read alike. */
export function hintsOf(element: Element): string {
  const names =
    `${attribute(element, 'class') ?? ''} ${attribute(element, 'id') ?? ''} ${attribute(element, 'data-testid') ?? ''}`.trim();
  if (!names) return '';
  return names
    .replace(/\s+/g, '\n')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .toLowerCase();
}

/** Makes a test of whether one of an element's names ends in one of these words. */
export function namedAs(words: string): (element: Element) => boolean {
  // "has-actions" and "no-menu" tell of a state, and ":" marks a utility class.
  const pattern = new RegExp(`^(?!(has|with|no|is|js|show) )([\\w ]* )?(${words})$`, 'm');
  return (element) => {
    const hints = hintsOf(element);
    return hints !== '' && pattern.test(hints);
  };
}

export const isShown = (element: Element): boolean =>
  Element.prototype.checkVisibility.call(element, { visibilityProperty: true }) ||
  getComputedStyle(element).display === 'contents';

export const floats = (element: Element): boolean =>
  /^(fixed|absolute)$/.test(getComputedStyle(element).position);

export function childrenOf(element: Element): Node[] {
  if (is(element, 'iframe'))
    return element.contentDocument?.body ? [element.contentDocument.body] : [];
  if (is(element, 'slot') && element.assignedNodes().length) return element.assignedNodes();
  const parent = (tagOf(element).includes('-') ? shadowOf(element) : element.shadowRoot) ?? element;
  const children: Node[] = [];
  let child: Node | null = Reflect.get(Node.prototype, 'firstChild', parent);
  for (let elements = 0; child && elements < CHILDREN; child = child.nextSibling) {
    children.push(child);
    if (child.nodeType === Node.ELEMENT_NODE) elements++;
  }
  return children;
}

export const elementsIn = (element: Element): Element[] =>
  childrenOf(element).filter((node): node is Element => node.nodeType === Node.ELEMENT_NODE);

/** How many more elements a search may look at. */
export interface Budget {
  left: number;
}

/** Visits the element and what is under it, in order. `visit` returns whether to go inside. */
export function walk(element: Element, budget: Budget, visit: (element: Element) => boolean): void {
  if (budget.left-- > 0 && visit(element))
    for (const child of elementsIn(element)) walk(child, budget, visit);
}

/** The element and its ancestors, on into the documents around a same-origin frame. */
export function ancestry(element: Element): Element[] {
  const frame = element.ownerDocument.defaultView?.frameElement;
  return frame ? [...lineage(element), ...ancestry(frame)] : lineage(element);
}

export const holds = (outer: Element, inner: Element): boolean => ancestry(inner).includes(outer);

export const isPage = (element: Element): boolean => /^(html|body)$/.test(tagOf(element));

/** The nearest siblings on both sides. */
export function neighboursOf(element: Element, reach: number): Element[] {
  const found: Element[] = [];
  let [before, after] = [element.previousElementSibling, element.nextElementSibling];
  for (let step = 0; step < reach; step++) {
    found.push(...[before, after].filter((sibling) => sibling !== null));
    [before, after] = [before?.previousElementSibling ?? null, after?.nextElementSibling ?? null];
  }
  return found;
}

export const queryAll = (scope: Element, selector: string): NodeListOf<Element> =>
  Element.prototype.querySelectorAll.call(scope, selector);
