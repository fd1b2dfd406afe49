import { getRole } from 'dom-accessibility-api';
import type { Place, Target } from '../../model/action';
import { shownLabel, shownUrl } from '../../model/secrets';
import { attribute, closest, is, isRichText, isTextBox, lineage, matches, tagOf } from '../dom';
import { textWithoutNotice } from '../overlay';
import { nameOf, purposeOf } from './field';
import { absoluteUrl, describeForm, formOf, isSubmitButton } from './form';

const roles = (names: string) => names.replace(/\w+/g, '[role=$&]');

const CONTROLS = `a[href],area[href],button,input,select,textarea,option,summary,label,[contenteditable]:not([contenteditable=false]),[onclick],[draggable=true],${roles(
  'button,link,tab,menuitem,menuitemcheckbox,menuitemradio,option,checkbox,radio,switch,treeitem,combobox,textbox,searchbox,slider,columnheader',
)}`;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,[role=heading]';
const DIALOGS = `dialog,[aria-modal=true],.modal,${roles('dialog,alertdialog')}`;
const LANDMARKS = `nav,search,header,footer,aside,main,${roles(
  'navigation,search,banner,contentinfo,complementary,main',
)}`;
const LANDMARK_OF_TAG: Record<string, string> = {
  nav: 'navigation',
  header: 'banner',
  footer: 'contentinfo',
  aside: 'complementary',
};

export const isControl = (element: Element): boolean => matches(element, CONTROLS);

/** The control that a click on this element works, or else the element itself. */
export function controlAround(element: Element): Element {
  // Whatever lies inside a submit button submits.
  const control = lineage(element).find(isSubmitButton) ?? closest(element, CONTROLS) ?? element;
  return (is(control, 'label') && control.control) || control;
}

function headingBefore(element: Element): Element | undefined {
  for (const node of lineage(element)) {
    for (let before = node.previousElementSibling; before; before = before.previousElementSibling) {
      const headings = matches(before, HEADINGS)
        ? [before]
        : [...before.querySelectorAll(HEADINGS)];
      const heading = headings.findLast((candidate) => candidate.checkVisibility());
      if (heading) return heading;
    }
    if (matches(node, DIALOGS)) break;
  }
  return undefined;
}

function stateOf(element: Element, name: string): boolean | undefined {
  const state = attribute(element, `aria-${name}`);
  return state === null ? undefined : state !== 'false';
}

function linkMethodOf(element: Element): string | undefined {
  const method =
    attribute(element, 'data-method') ??
    attribute(element, 'data-turbo-method') ??
    ['post', 'put', 'patch', 'delete'].find((verb) =>
      matches(element, `[hx-${verb}],[data-hx-${verb}]`),
    );
  return method?.toUpperCase();
}

/** Where a link goes, unmasked. */
export function hrefOf(element: Element): string | undefined {
  const link = closest(element, 'a[href],area[href]');
  return link && absoluteUrl(attribute(link, 'href') ?? '');
}

const label = (text: string | null | undefined) => (text?.trim() ? shownLabel(text) : undefined);

export function describeTarget(element: Element): Target {
  const isField = isTextBox(element) || isRichText(element);
  const hasOwnText = !isField && !matches(element, 'html,body,form,select');
  const href = hrefOf(element);
  const form = formOf(element) ?? (closest(element, 'form') as HTMLFormElement | undefined);
  const dialog = closest(element, DIALOGS);
  const landmark = closest(element, LANDMARKS);
  const isTickable = is(element, 'input') && /^(checkbox|radio)$/.test(element.type);
  const details = is(element, 'summary') && element.parentElement;
  return {
    role: getRole(element) ?? (isField ? 'textbox' : 'generic'),
    name: shownLabel(nameOf(element) || (hasOwnText ? textWithoutNotice(element) : '')),
    tag: tagOf(element),
    href: href && shownUrl(href),
    linkMethod: linkMethodOf(element),
    purpose: purposeOf(element),
    expanded: is(details, 'details') ? details.open : stateOf(element, 'expanded'),
    selected: stateOf(element, 'selected'),
    pressed: stateOf(element, 'pressed'),
    checked: isTickable ? element.checked : stateOf(element, 'checked'),
    hasPopup: stateOf(element, 'haspopup'),
    sorts: closest(element, '[aria-sort]') && true,
    dialog:
      dialog && label(`${attribute(dialog, 'aria-label') ?? ''} ${textWithoutNotice(dialog)}`),
    heading: label(headingBefore(element)?.textContent),
    landmark:
      landmark &&
      (attribute(landmark, 'role') ?? LANDMARK_OF_TAG[landmark.localName] ?? landmark.localName),
    form: form && describeForm(form, isSubmitButton(element) ? element : undefined),
  };
}

export const describePlace = (): Place => ({
  url: shownUrl(location.href),
  origin: window.origin,
  title: shownLabel(document.title),
  lang: document.documentElement?.lang.slice(0, 35) || undefined,
});
