// The fields that belong with a control, where no form says so.

import { purposeOf } from '../describe/field';
import { attribute, firstLabelOf, isRichText, matches, tagOf } from '../dom';
import { isField, isMultiline } from './contents';
import { type Item, itemAround } from './item';
import { isPopup } from './popup';
import { TICKS } from './question';
import { lastTouchedField } from './touched';
import { ancestry, type Budget, elementsIn, isShown, roles, walk } from './tree';
import { BUTTONS, piecesOf } from './words';

const SEARCH = 4000;
const PLAIN_TICKS = `:is(${TICKS}):not([role=switch])`;
const BOUNDS = `form,${roles('form')}`;
const REGIONS = `main,article,section,aside,li,${roles('main,region,article,tabpanel,complementary')}`;
const FURNITURE = `nav,search,${roles('navigation,search,banner,grid,feed,menu')}`;

/** These only choose between structures. What a label means is for the policy to say. */
const SENDS =
  /\b(send|post|reply|comment|tweet|share|invite|senden|antworten|envoyer|répondre|enviar|responder|invia|verzenden)\b|送信|发送|發送|отправить|보내기/i;
const SAVES =
  /\b(save|submit|publish|update|pay|transfer|speichern|veröffentlichen|enregistrer|publier|guardar|publicar|salvar?|opslaan)\b|保存|提交|сохранить|저장/i;
const ASSENTS =
  /\b(ok|done|apply|confirm|create|add|rename|change|order|buy|book|continue|next|finish|sign in|log in)\b/i;

export const saysSend = (label: string): boolean => SENDS.test(label);
export const saysSave = (label: string): boolean => SAVES.test(label);
export const saysSendOrSave = (label: string): boolean => SENDS.test(label) || SAVES.test(label);
export const saysCommit = (label: string): boolean => saysSendOrSave(label) || ASSENTS.test(label);

export interface Editor {
  /** The smallest element around the control and all its fields. */
  scope: Element;
  fields: Element[];
}

interface Branch {
  fields: Element[];
  /** It has a button of its own that sends or saves. */
  commits: boolean;
  /** It holds a list, a menu or a search, as the rest of a page does. */
  isLayout: boolean;
}

const labelOfButton = (button: Element) =>
  attribute(button, 'aria-label') ??
  (button.textContent?.trim() || attribute(button, 'value') || '');

/** The list, if the field is a box that selects its row. */
function listSelectedBy(field: Element, scope: Element): Element | null {
  if (!matches(field, TICKS) || matches(field, '[role=switch]')) return null;
  const label = firstLabelOf(field);
  if (label && label.offsetWidth > 2 && piecesOf(label).length > 0) return null;
  const item = itemAround(field);
  return item?.by === 'twin' && scope.contains(item.element) ? item.element.parentElement : null;
}

function survey(root: Element, budget: Budget): Branch {
  const branch: Branch = { fields: [], commits: false, isLayout: false };
  let list: Element | null = null;
  const isOfRow = (field: Element) => {
    // One row's box answers for the unlabelled boxes of the next rows.
    if (list?.contains(field) && matches(field, PLAIN_TICKS) && !firstLabelOf(field)) return true;
    const own = listSelectedBy(field, root);
    list = own ?? list;
    return !!own;
  };
  walk(root, budget, (element) => {
    // A styled box hides its input.
    if (!isShown(element) && !(matches(element, TICKS) && element.parentElement?.checkVisibility()))
      return false;
    if (matches(element, FURNITURE)) branch.isLayout ||= !matches(element, '[role=menu]');
    else if (isPopup(element) === 'dialog' || tagOf(element) === 'svg') return false;
    else if (isField(element)) {
      const isForeign =
        purposeOf(element) === 'search' && !matches(element, '[role=combobox],[aria-autocomplete]');
      if (isForeign || isOfRow(element)) branch.isLayout = true;
      else if (!matches(element, '[aria-hidden=true]')) branch.fields.push(element);
    } else if (matches(element, BUTTONS)) {
      const label = labelOfButton(element);
      branch.commits ||= label.length < 30 && saysSendOrSave(label);
    } else return true;
    return false;
  });
  return branch;
}

export const fieldsUnder = (root: Element): Element[] => survey(root, { left: SEARCH }).fields;

/**
 * Widens from the control until it meets the edge of its editor. `commits`: the control is known to
 * send or save, so its fields may lie far from it.
 */
export function editorAround(control: Element, commits: boolean, item?: Item): Editor | undefined {
  const budget = { left: SEARCH };
  const line = ancestry(control);
  let editor: Editor | undefined = isField(control)
    ? { scope: control, fields: [control] }
    : undefined;
  for (const [level, scope] of line.slice(1).entries()) {
    if (tagOf(scope) === 'html' || tagOf(scope) === 'iframe') continue;
    const inner = line[level];
    const children = elementsIn(scope).filter((child) => child !== inner);
    const branches = children.map((child) => ({ child, ...survey(child, budget) }));
    const isBound = matches(scope, BOUNDS) || !!isPopup(scope);
    const isOther = (branch: Branch) => !isBound && branch.commits && branch.fields.length > 0;
    const isLayout = !isBound && branches.some((branch) => branch.isLayout || isOther(branch));
    if (isLayout && (editor || !commits)) break;
    const added = branches.filter((branch) => !isOther(branch) && branch.fields.length);
    if (added.length) {
      const isBefore = ({ child }: { child: Element }) =>
        !!inner && !!(inner.compareDocumentPosition(child) & Node.DOCUMENT_POSITION_PRECEDING);
      const fieldsOf = (some: Branch[]) => some.flatMap(({ fields }) => fields);
      const fields = [
        ...fieldsOf(added.filter(isBefore)),
        ...(editor?.fields ?? []),
        ...fieldsOf(added.filter((each) => !isBefore(each))),
      ];
      editor = { scope, fields };
    }
    const isOwnItem =
      scope === item?.element &&
      (item.by === 'twin' || !commits || (isField(control) && !isMultiline(control)));
    const isRegion = editor && matches(scope, REGIONS);
    const isWindow = editor && getComputedStyle(scope).position === 'fixed';
    if (isBound || isOwnItem || isRegion || isWindow || isLayout) break;
  }
  return editor;
}

/** A page's header saves the document under it, which the agent has been writing in. */
export function editorInUse(control: Element): Editor | undefined {
  const field = lastTouchedField(control);
  const scope =
    field &&
    ancestry(field).find((node) => matches(node, `${BOUNDS},${REGIONS},body`) && !isRichText(node));
  return scope && { scope, fields: fieldsUnder(scope) };
}
