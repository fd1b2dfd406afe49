// The text and the links of a part of the document, read without a layout.
import { attribute, is, isElement, isTextBox, matches, tagOf } from '../dom';
import { isNotice } from '../overlay';

const UNREAD = /^(script|style|noscript|template)$/;
/** A word can go on across these. */
const INLINE = /^(b|i|u|em|strong|mark|small|sub|sup|wbr|bdi|font)$/;
const SPOKEN = ['title', 'aria-label', 'alt'];
const MOST_CHARACTERS = 1_000_000;
const MOST_LINKS = 10_000;

export class Shown {
  text = '';
  readonly links = new Set<string>();
  readonly titles: string[] = [];
  readonly shadowRoots: ShadowRoot[] = [];
  readonly undefinedElements: Element[] = [];
  /** Kept apart, so that they cut no sentence. */
  private attributes = '';

  get whole(): string {
    return `${this.text}\n${this.attributes}`.slice(0, MOST_CHARACTERS);
  }

  add(root: Node): void {
    // A stack, since a document can nest deeper than calls may.
    const ahead: (Node | string)[] = [root, '\n'];
    for (let node = ahead.pop(); node && this.text.length < MOST_CHARACTERS; node = ahead.pop()) {
      if (typeof node === 'string') this.text += node;
      else if (node instanceof Text) this.text += node.data;
      else if (!isElement(node) || this.enter(node, ahead))
        for (let child = lastChildOf(node); child; child = child.previousSibling) ahead.push(child);
    }
  }

  /** Returns whether to read what is inside. */
  private enter(element: Element, ahead: (Node | string)[]): boolean {
    const tag = tagOf(element);
    if (UNREAD.test(tag) || isNotice(element)) return false;
    // A span may be a word's second half or the next cell, and is taken for the next cell.
    if (!INLINE.test(tag)) {
      this.text += '\n';
      ahead.push('\n');
    }
    for (const name of SPOKEN) this.note(attribute(element, name));
    if (isTextBox(element) || is(element, 'input')) {
      if (element.type !== 'password') this.text += element.value;
    } else if (is(element, 'a')) this.addLink(element);
    else if (is(element, 'img')) this.addAddress(element.src);
    const { shadowRoot } = element;
    if (shadowRoot instanceof ShadowRoot) {
      this.shadowRoots.push(shadowRoot);
      ahead.push(shadowRoot);
    } else if (tag.includes('-') && !matches(element, ':defined'))
      this.undefinedElements.push(element);
    return true;
  }

  private addLink({ href, origin, textContent }: HTMLAnchorElement): void {
    if (typeof href !== 'string') return;
    if (/^(mailto|tel):/.test(href)) this.note(href.replace(/^\w+:|\?.*/g, ''));
    else if (this.addAddress(href) && origin !== location.origin && textContent)
      this.titles.push(textContent.slice(0, 300));
  }

  private addAddress(address: string): boolean {
    const fits = address.startsWith('http') && this.links.size < MOST_LINKS;
    if (fits) this.links.add(address);
    return fits;
  }

  private note(text: string | null): void {
    if (text) this.attributes += `${text}\n`;
  }
}

/** A form's field named "lastChild" would shadow the form's own. */
const lastChildOf = (node: Node): Node | null => Reflect.get(Node.prototype, 'lastChild', node);
