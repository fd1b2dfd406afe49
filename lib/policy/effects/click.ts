import type { Target } from '../../model/action';
import type { Classification } from '../../model/effect';
import { ofChoice, ofTick } from './choice';
import { found, noEvidence } from './evidence';
import { labelOnly, mentions, readLabel, type Stance } from './label';
import { gravest, ifGrave, ifRisky, isHarmless } from './meaning';
import { ofOpening, ofPosting } from './path';
import { ofQuestion, ofSecretFields, ofSetting } from './surroundings';
import { wordCount } from './terms';

const FIELD_ROLE = /^(textbox|searchbox|combobox|listbox|spinbutton)$/;
const TICK_ROLE = /^(checkbox|radio|switch|slider|menuitemcheckbox|menuitemradio)$/;
const TITLE_ROLE = /^(tab|columnheader|treeitem)$/;
/** An address that leads nowhere: a script does the work, as on a button. */
const NO_ADDRESS = /^\s*javascript:|#!?0?$/i;
/** From this many words on, a link's text is a headline and not a command. */
const HEADLINE_WORDS = { unknown: 3, send: 5 };

export const isField = ({ role, purpose }: Target): boolean =>
  FIELD_ROLE.test(role) || (purpose !== undefined && !/^(choice|file|hidden)$/.test(purpose));

const stateOf = ({ sorts, expanded, hasPopup }: Target) =>
  (sorts && 'aria-sort') ||
  (expanded !== undefined && 'aria-expanded') ||
  (hasPopup && 'aria-haspopup') ||
  undefined;

function stanceOf(target: Target): Stance {
  const { role, href } = target;
  if (TITLE_ROLE.test(role) || target.sorts) return 'title';
  if (href && !NO_ADDRESS.test(href) && role !== 'button') return 'address';
  if (stateOf(target)) return 'opener';
  return role === 'link' && !href ? 'link' : 'button';
}

function ofLabel({ name }: Target, stance: Stance, lang?: string): Classification | undefined {
  const label = found(readLabel(name, stance, lang), 'label', name);
  const isHeadline =
    stance === 'address' &&
    (label?.effect === 'unknown' || label?.effect === 'send') &&
    wordCount(name) >= HEADLINE_WORDS[label.effect];
  return isHeadline ? undefined : label;
}

function ofLink({ href = '', linkMethod = 'GET' }: Target): Classification | undefined {
  const method = linkMethod.toUpperCase();
  if (method !== 'GET') {
    const byMethod = found({ effect: method === 'DELETE' ? 'destroy' : 'send' }, 'link', method);
    return gravest([ofPosting(href, 'link'), byMethod]);
  }
  if (NO_ADDRESS.test(href)) return undefined;
  const scheme = /^[a-z][\w+.-]*:/i.exec(href)?.[0].toLowerCase();
  // Any other scheme hands the link to another program.
  if (scheme && !/^(https?|blob|about|file):$/.test(scheme))
    return found({ effect: 'unknown' }, 'link', scheme);
  return ofOpening(href, 'link');
}

/** A button may submit its form by script, whatever its type. An editor's tools and tabs do not. */
function ofFormAround({ form, name, role }: Target, lang?: string): Classification | undefined {
  const isEditorTab = role === 'generic' && form?.purposes.includes('multiline');
  const isEditorTool = isEditorTab || mentions(name, ['formats'], lang);
  const posts = form?.method.toUpperCase() === 'POST' && !isEditorTool;
  return (
    ofSecretFields(form) ?? found(posts ? { effect: 'unknown' } : undefined, 'form-method', 'POST')
  );
}

/** "Cancel" backs out, unless the question is "Cancel this order?". */
function backsOut({ name, dialog }: Target, lang?: string): boolean {
  if (!labelOnly(name, 'dismisses', lang)) return false;
  const word = name.trim().toLowerCase();
  const question = /[^.!?。！？]*[?？]/.exec(dialog ?? '')?.[0].toLowerCase() ?? '';
  return !(question.includes(word) && mentions(name, ['ends'], lang));
}

function ofRole(target: Target, stance: Stance): Classification | undefined {
  const state = stateOf(target);
  if (state) return found({ effect: 'read' }, 'state', state);
  if (stance === 'address')
    return found({ effect: 'read' }, 'link', URL.parse(target.href ?? '')?.host);
  if (stance === 'button' || !target.name.trim()) return undefined;
  return found({ effect: 'read' }, 'role', target.role);
}

/** What working a control does, by pointer or by key. */
export function ofClick(target: Target, lang?: string): Classification {
  const link = ofLink(target);
  if (!link) {
    if (isField(target)) return found({ effect: 'read' }, 'role', target.role);
    if (target.purpose === 'file') return found({ effect: 'read' }, 'field', 'file');
    if (TICK_ROLE.test(target.role)) return ofTick(target, lang);
    if (target.role === 'option') return ofChoice(target, [target.name], lang);
    if (backsOut(target, lang)) return found({ effect: 'read' }, 'label', target.name);
  }
  const stance = stanceOf(target);
  const label = ofLabel(target, stance, lang);
  const mayAct = stance === 'button' || stance === 'link';
  const risk = gravest([
    ifRisky(label),
    link,
    mayAct ? ofQuestion(target, lang) : undefined,
    stance === 'button' ? ofFormAround(target, lang) : undefined,
  ]);
  const harmless = label && isHarmless(label) ? label : ofRole(target, stance);
  if (!risk && harmless) return harmless;
  const setting = ofSetting(target, lang);
  if (!risk || risk.effect === 'unknown') return gravest([risk, setting]) ?? noEvidence();
  // "Delete" under "Delete your account" deletes the account.
  return risk.effect === 'destroy' && ifGrave(setting)?.deletesAccount
    ? { ...risk, deletesAccount: true }
    : risk;
}
