import { getRole } from 'dom-accessibility-api';
import type { Place, Target } from '../../model/action';
import { shownLabel, shownUrl } from '../../model/secrets';
import { attribute, closest, is, isRichText, isTextBox, lineage, matches, tagOf } from '../dom';
import { textWithoutNotice } from '../overlay';
import { visibleLabel } from '../stakes/label';
import { steady, steadyTitle } from '../stakes/steady';
import { roles, walk } from '../stakes/tree';
import { steadyHeading, steadyWordsOf, wordsOf } from '../stakes/words';
import { isCell } from './cell';
import { nameOf, purposeOf } from './field';
import { absoluteUrl, describeForm, formOf, isSubmitButton } from './form';
import { iconOf } from './icon';

const CONTROLS = `a[href],area[href],button,input,select,textarea,option,summary,label,[contenteditable]:not([contenteditable=false]),[onclick],[draggable=true],${roles(
  'button,link,tab,menuitem,menuitemcheckbox,menuitemradio,option,checkbox,radio,switch,treeitem,combobox,textbox,searchbox,slider,columnheader',
)}`;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,[role=heading]';
/** How many elements to look at on each level, so that a long list costs no more than a short one. */
const HEADING_SEARCH = 300;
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

const isDraggedRow = (element: Element) =>
  matches(element, '[draggable=true]:not(a,button,[onclick],[role=button])');

/** The control that a click on this element works, or else the element itself. */
export function controlAround(element: Element): Element {
  // Whatever lies inside a submit button submits.
  const control = lineage(element).find(isSubmitButton) ?? closest(element, CONTROLS) ?? element;
  // A row that can be dragged is not the box or the icon in it.
  const line = lineage(element);
  const icon =
    isDraggedRow(control) &&
    line
      .slice(0, line.indexOf(control))
      .findLast((node) => !node.textContent?.trim() && matches(node, 'svg,i,[tabindex]'));
  return icon || (is(control, 'label') && control.control) || control;
}

function headingBefore(element: Element): Element | undefined {
  for (const node of lineage(element)) {
    const budget = { left: HEADING_SEARCH };
    let heading: Element | undefined;
    let before = node.previousElementSibling;
    for (; before && budget.left > 0; before = before.previousElementSibling) {
      walk(before, budget, (each) => {
        if (matches(each, HEADINGS) && each.checkVisibility()) heading = each;
        return !matches(each, 'iframe,svg,select,tbody');
      });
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

/** What is written in a dialog's editors is not what the dialog asks. */
function questionIn(dialog: Element): string {
  const editors = [...dialog.querySelectorAll('[contenteditable]')].filter(isRichText);
  const text = editors.reduce(
    (rest, editor) => rest.replace(textWithoutNotice(editor), ''),
    textWithoutNotice(dialog),
  );
  return `${attribute(dialog, 'aria-label') ?? ''} ${text}`;
}

export function describeTarget(element: Element): Target {
  const isField = isTextBox(element) || isRichText(element);
  const hasOwnText = !isField && !matches(element, 'html,body,form,select');
  const href = hrefOf(element);
  const form = formOf(element) ?? (closest(element, 'form') as HTMLFormElement | undefined);
  const dialog = closest(element, DIALOGS);
  const heading = headingBefore(element);
  const landmark = closest(element, LANDMARKS);
  const isTickable = is(element, 'input') && /^(checkbox|radio)$/.test(element.type);
  const details = is(element, 'summary') && element.parentElement;
  return {
    role: getRole(element) ?? (isField ? 'textbox' : 'generic'),
    name: shownLabel(
      nameOf(element) ||
        (isField || is(element, 'select')
          ? visibleLabel(element)
          : hasOwnText
            ? textWithoutNotice(element)
            : ''),
    ),
    icon: isField ? undefined : label(iconOf(element)),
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
    isCell: (!isControl(element) || isDraggedRow(element)) && isCell(element) ? true : undefined,
    dialog: dialog && label(questionIn(dialog)),
    heading: heading && label(wordsOf(heading) || textWithoutNotice(heading)),
    landmark:
      landmark &&
      (attribute(landmark, 'role') ?? LANDMARK_OF_TAG[landmark.localName] ?? landmark.localName),
    form: form && describeForm(form, isSubmitButton(element) ? element : undefined),
  };
}

/** The words of a target that an approval is bound to, without the times and counts in them. */
export function steadyFactsOf(
  { role, name, href, checked, dialog = '' }: Target,
  element: Element,
): unknown {
  const heading = headingBefore(element);
  const leadsSomewhere = href && !/^javascript:|#$/.test(href);
  const namesView = /^(link|tab|treeitem)$/.test(role);
  const ownWords =
    namesView && !matches(element, '[aria-label],[aria-labelledby]') && steadyWordsOf(element);
  return [
    role,
    // A link is bound to its address, and may show a balance that is still loading.
    namesView
      ? steadyTitle(ownWords || name).replace(leadsSomewhere ? /[\d\s.,-]+/g : '', '')
      : steady(name),
    checked,
    steady(dialog),
    heading && steadyHeading(heading),
  ];
}

export const describePlace = (): Place => ({
  url: shownUrl(location.href),
  origin: window.origin,
  title: shownLabel(document.title),
  lang: document.documentElement?.lang.slice(0, 35) || undefined,
});
