import type { Form, Target } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { Field } from '../../model/value';
import { ofClick } from './click';
import { found, noEvidence } from './evidence';
import { labelOnly, readLabel } from './label';
import { gravest, ifGrave, ifRisky } from './meaning';
import { COMMAND_NAME, meaningOfCommand, ofOpening, ofPosting, spaced } from './path';
import { meaningOfSecret, ofQuestion, ofSecretFields, ofSetting } from './surroundings';

function ofField(
  { name, purpose, value, option, was }: Field,
  lang?: string,
): Classification | undefined {
  // Most POST forms carry a hidden token against forgery, which proves nothing.
  if (value.secret && purpose !== 'hidden')
    return found(meaningOfSecret(value.secret), 'form-fields', value.secret);
  // The form's button carries out what was chosen in its menu of bulk actions.
  const choice = purpose === 'choice' && was ? (option ?? value.text) : '';
  const chosen = found(readLabel(choice, 'title', lang), 'form-fields', choice);
  if (chosen?.effect === 'destroy') return chosen;
  if (value.secret || !COMMAND_NAME.test(name)) return undefined;
  const command = spaced(value.text.slice(0, 40));
  return ifRisky(found(meaningOfCommand(command), 'form-fields', `${name}=${command}`));
}

const onlySearches = ({ purposes }: Form, { landmark, role }: Target) =>
  (purposes.includes('search') || landmark === 'search' || role === 'search') &&
  purposes.every((purpose) => /^(search|hidden|choice|text)$/.test(purpose));

/** What a form without a method that posts does. A script may still send it anywhere. */
function ofGet(target: Target, form: Form, label?: Classification, lang?: string) {
  const saysNothing =
    !target.name || /^(form|search|textbox|searchbox|combobox)$/.test(target.role);
  if (onlySearches(form, target)) {
    const agrees = labelOnly(target.name, 'assents', lang);
    const isAlone = !form.purposes.includes('text');
    const trusted = form.scripted ? saysNothing && isAlone : agrees || !label;
    if (trusted || label?.effect === 'read')
      return found({ effect: 'read' }, 'form-fields', 'search');
  }
  const carried = form.purposes.find((purpose) => /^(address|email|multiline|file)$/.test(purpose));
  if (carried) return gravest([ifRisky(label), found({ effect: 'send' }, 'form-fields', carried)]);
  return label ?? (saysNothing && form.scripted ? noEvidence() : undefined);
}

const PREVIEWS =
  /^((show|view) )?(preview|changes|diff)$|^(aperçu|prévisualiser|vorschau( zeigen)?|vista previa|previsualizar|プレビュー(を表示)?|(显示|顯示)?[预預][览覽])$/i;

/** An editor's other button, which the server can tell from Save by its name. */
const onlyPreviews = ({ name }: Target, { purposes }: Form, fields: Field[]) =>
  PREVIEWS.test(name.trim()) &&
  purposes.includes('multiline') &&
  fields.some(
    (field) => field.purpose === 'choice' && /preview|diff/i.test(field.name + field.value.text),
  );

export function ofSubmit(
  target: Target,
  form: Form,
  fields: Field[],
  lang?: string,
): Classification {
  const method = form.method.toUpperCase();
  if (method === 'DIALOG') return ofClick({ ...target, form: { ...form, method } }, lang);

  const posts = method !== 'GET';
  const label = found(readLabel(target.name, 'button', lang), 'label', target.name);
  const previews = method === 'POST' && onlyPreviews(target, form, fields);
  const byMethod =
    posts && !previews
      ? found({ effect: method === 'DELETE' ? 'destroy' : 'send' }, 'form-method', method)
      : undefined;
  const destination = posts
    ? ofPosting(form.destination, 'form-destination')
    : ofOpening(form.scripted ? '' : form.destination, 'form-destination');
  const structure = gravest([
    ofSecretFields(form),
    ...fields.map((field) => ofField(field, lang)),
    destination,
    ofQuestion(target, lang),
    byMethod,
  ]);
  if (previews && !structure) return found({ effect: 'read' }, 'label', target.name);
  const own = structure ? ifRisky(label) : ofGet(target, form, label, lang);
  const verdict = gravest([own, structure]);
  if (verdict && !ifRisky(verdict)) return verdict;

  // A heading only speaks for a label that says little, or adds that an account is at stake.
  const setting = ofSetting(target, lang);
  const isVague =
    !ifRisky(label) || label?.effect === 'unknown' || labelOnly(target.name, 'assents', lang);
  const speaks = isVague || (verdict?.effect === 'destroy' && setting?.deletesAccount);
  return (
    gravest([verdict, speaks ? (verdict ? ifGrave(setting) : setting) : undefined]) ?? noEvidence()
  );
}
