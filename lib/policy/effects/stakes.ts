// What a control's icon and stakes add to what its label says.

import type { Action, Target } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { Stakes } from '../../model/stakes';
import { isField } from './click';
import { found, noEvidence } from './evidence';
import { ofIcon } from './icon';
import { labelOnly, mentions, readLabel, readProse } from './label';
import { gravest, ifGrave, ifRisky, isHarmless } from './meaning';
import { meaningOfSecret } from './surroundings';
import { wordCount } from './terms';

const HEADLINE_WORDS = 3;

/** "OK", a label in a language that we cannot read, or none. */
const saysLittle = ({ name }: Target, lang?: string) =>
  labelOnly(name, 'assents', lang) || !readLabel(name, 'button', lang);

function ofSecrets({ fields = [] }: Stakes): Classification | undefined {
  const secret = fields.find(({ value, was }) => was && value.secret)?.value.secret;
  return secret && found(meaningOfSecret(secret), 'form-fields', secret);
}

/** Outside a form an answer may apply at once. */
function ofAnswer(
  { question }: Stakes,
  { form }: Target,
  lang?: string,
): Classification | undefined {
  if (!question || form) return undefined;
  const meaning = mentions(question, ['access', 'audience'], lang)
    ? ({ effect: 'security' } as const)
    : ifGrave(readProse(question, lang));
  return found(meaning, 'stakes', question);
}

/** Over a selection, "Close" may close the tickets and not the window. */
function ofEnding(
  { items }: Stakes,
  { name, dialog }: Target,
  lang?: string,
): Classification | undefined {
  const ends =
    items?.of === 'selection' && !dialog && wordCount(name) <= 1 && mentions(name, ['ends'], lang);
  return ends ? found({ effect: 'unknown' }, 'stakes', items.names[0]?.text) : undefined;
}

function ofVagueControl(
  { items, message, amount }: Stakes,
  { name }: Target,
): Classification | undefined {
  const [recipient] = message?.recipients ?? [];
  if (recipient && message?.body && name)
    return found({ effect: 'send' }, 'stakes', recipient.value.text);
  // In a list of payments every row has an amount, and an icon beside one pays nothing.
  const pays = amount && name && items?.of !== 'row';
  return pays ? found({ effect: 'money' }, 'stakes', amount) : undefined;
}

/** A click on a row's own text, such as a mail's subject, which is no command whatever it mentions. */
function isRowText({ items }: Stakes, { role, name }: Target, lang?: string): boolean {
  const isOfRow =
    role === 'generic' &&
    items?.of === 'row' &&
    items.names[0]?.text.replaceAll(' · ', ' ').includes(name);
  const [firstWord = ''] = name.split(' ');
  return (
    !!isOfRow && wordCount(name) >= HEADLINE_WORDS && !ifGrave(readLabel(firstWord, 'title', lang))
  );
}

/** "Trash" names a folder too. This one is no button, and has nothing to act on. */
const isFolder = ({ items }: Stakes, { role, name }: Target, lang?: string) =>
  role === 'generic' &&
  !items &&
  labelOnly(name, 'destination', lang) &&
  mentions(name, ['loss'], lang);

/** Stakes never make an action harmless. An icon speaks for a control that has no words. */
export function withStakes(own: Classification, action: Action): Classification {
  if (!('target' in action) || action.kind === 'type' || action.kind === 'drag') return own;
  const { target, stakes = {}, place } = action;
  if (
    action.kind === 'click' &&
    own.evidence.from === 'label' &&
    !isHarmless(own) &&
    (isRowText(stakes, target, place.lang) || isFolder(stakes, target, place.lang))
  )
    return noEvidence();
  // In a message with a subject, Enter starts a line or makes a recipient's chip.
  const isNewLine = own.evidence.from === 'key' && own.evidence.quote === 'Enter';
  if (isNewLine && own.effect === 'send' && stakes.message?.subject)
    return { ...own, effect: 'unknown' };
  const isPress = action.kind === 'click' || action.kind === 'submit';
  const isVague = isPress && !isField(target) && saysLittle(target, place.lang);
  const isWordless = !/\p{L}/u.test(target.name);
  const icon = isVague && (isWordless || !isHarmless(own)) ? ofIcon(target) : undefined;
  const isSingleClick = action.kind === 'click' && action.gesture !== 'hold';
  if (icon?.effect === 'read' && isWordless && isSingleClick && own.evidence.from === 'nothing')
    return icon;
  const graver = [
    ifRisky(icon),
    ofEnding(stakes, target, place.lang),
    // "Subscribe" under a choice of plans.
    own.effect === 'send' && stakes.fields && stakes.amount
      ? found({ effect: 'money' }, 'stakes', stakes.amount)
      : undefined,
    ofAnswer(stakes, target, place.lang),
    own.effect === 'read' ? undefined : ofSecrets(stakes),
    isVague && !isHarmless(own) ? ofVagueControl(stakes, target) : undefined,
  ];
  return gravest([own, ...graver]) ?? own;
}
