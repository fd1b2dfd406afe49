import type { ActionOf, Target } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { Secret } from '../../model/value';
import { isField, ofClick } from './click';
import { found, noEvidence } from './evidence';
import { mentions, readLabel } from './label';
import { gravest, ifGrave } from './meaning';
import { ofSubmit } from './submit';
import { meaningOfSecret, ofQuestion } from './surroundings';

const MOVES =
  /^((Shift|Control|Meta)\+)*(Escape|Tab|Arrow\w+|Home|End|Page(Up|Down)|Shift|Control|Alt|Meta)$|^(Control|Meta)\+[acf]$/i;
const EDITS =
  /^((Shift|Control|Meta|Alt)\+)*(Backspace|Delete)$|^(Shift\+)?(.|Space)$|^(Shift\+)?(Control|Meta)\+(Shift\+)?[zyxbiu]$/iu;
const SENDS = /^(Control|Meta|Alt)\+(Shift\+)?Enter$/i;
const NAMES_A_TITLE = /(?<!\p{L})(title|titre|titel|título)(?!\p{L})|タイトル|[标標][题題]/iu;
const CONTROL_ROLE = /^(button|link|tab|menuitem\w*|option|checkbox|radio|switch|treeitem)$/;

const secretOf = ({ purpose }: Target): Secret | undefined =>
  purpose === 'password' || purpose === 'card' || purpose === 'one-time-code' ? purpose : undefined;

function searches({ role, purpose, landmark, name }: Target, lang?: string): boolean {
  if (purpose === 'multiline') return false;
  if (role === 'searchbox' || purpose === 'search' || landmark === 'search') return true;
  return (
    mentions(name, ['looks'], lang) &&
    mentions(name, ['screen'], lang) &&
    readLabel(name, 'button', lang)?.effect === 'read'
  );
}

export function ofTyping({ target, text, result, place }: ActionOf<'type'>): Classification {
  const secret = text.secret ?? result?.secret;
  if (secret) return found(meaningOfSecret(secret), 'typed', secret);
  const held = secretOf(target);
  if (held) return found(meaningOfSecret(held), 'field', held);
  if (target.role === 'slider') return ofClick(target, place.lang);
  // Outside a field, letters are the site's shortcuts.
  if (CONTROL_ROLE.test(target.role) && !isField(target)) return noEvidence();
  return found({ effect: searches(target, place.lang) ? 'read' : 'write' }, 'field', target.name);
}

/** The body of a form that also has a title and a real destination: a button sends it, not Enter. */
const isBodyOfForm = ({ purpose, form, name }: Target, lang?: string) =>
  purpose === 'multiline' &&
  form?.purposes.includes('text') &&
  !form.scripted &&
  !mentions(name, ['message'], lang);

function ofEnterInField(target: Target, lang?: string): Classification {
  const { form, name, purpose } = target;
  const secret = secretOf(target);
  if (secret) return found(meaningOfSecret(secret), 'field', secret);
  if (isBodyOfForm(target, lang)) return found({ effect: 'write' }, 'key', 'Enter');
  const asked = ifGrave(ofQuestion(target, lang));
  if (asked) return asked;
  if (searches(target, lang)) {
    if (form) return ofSubmit({ ...target, name: '', landmark: 'search' }, form, [], lang);
    // "Search people to invite" does more than search.
    const label = found(readLabel(name, 'title', lang), 'field', name);
    return gravest([found({ effect: 'read' }, 'field', name), label]) ?? noEvidence();
  }
  // Enter in a document or its title starts a line, where in a chat it sends.
  const isDocument = target.role === 'document' || NAMES_A_TITLE.test(name);
  const isMessage =
    !isDocument && (purpose === 'multiline' || mentions(name, ['message', 'shared'], lang));
  const own = found({ effect: isMessage ? 'send' : 'unknown' }, 'key', 'Enter');
  return gravest([own, form && ofSubmit({ ...target, name: '' }, form, [], lang)]) ?? own;
}

function ofKey(key: string, target: Target, lang?: string): Classification {
  if (MOVES.test(key)) return found({ effect: 'read' }, 'key', key);
  if (SENDS.test(key)) return found({ effect: 'send' }, 'key', key);
  // A list holds no text, so Delete there is about its items.
  const deletesItems = target.role === 'listbox' && /(^|\+)(Delete|Backspace)$/i.test(key);
  if (isField(target) && !deletesItems) {
    if (/^Enter$/i.test(key)) return ofEnterInField(target, lang);
    const secret = secretOf(target);
    if (secret) return found(meaningOfSecret(secret), 'field', secret);
    if (/^Shift\+Enter$/i.test(key) && target.purpose !== 'multiline')
      return ofEnterInField(target, lang);
    const edits = EDITS.test(key) || /^Shift\+Enter$/i.test(key);
    return found({ effect: edits ? 'write' : 'unknown' }, 'key', key);
  }
  if (/^(Enter|Space| )$/i.test(key) && CONTROL_ROLE.test(target.role))
    return ofClick(target, lang);
  if (/(^|\+)(Delete|Backspace)$/i.test(key)) return found({ effect: 'destroy' }, 'key', key);
  const unknown = found({ effect: 'unknown' }, 'key', key);
  return gravest([unknown, ofQuestion(target, lang)]) ?? unknown;
}

export const ofKeys = ({ keys, target, place }: ActionOf<'key'>): Classification =>
  gravest([...new Set(keys)].map((key) => ofKey(key, target, place.lang))) ?? noEvidence();
