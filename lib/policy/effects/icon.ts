import type { Target } from '../../model/action';
import type { Classification, Effect } from '../../model/effect';
import { found } from './evidence';

/** A cross is not here: it closes a dialog, and removes a row. */
const ICONS: [Effect, RegExp][] = [
  ['destroy', /🗑|🚮|\b(trash\w*|bin|delete\w*|del|destroy|remove|garbage|eraser?)\b/u],
  ['money', /💳|💸|💰|\b(credit card|pay|payments?|checkout)\b/u],
  ['send', /📤|📨|➤|\b(send|paper ?(air)?plane)\b/u],
  [
    'read',
    /^(🔍|🔎|☰|⋮|⋯|search|magnif\w+( glass)?|bars|hamburger|menu|(kebab|more|ellipsis|dots|three dots)( (vert|horiz)\w*| [vh])?|(chevron|caret|angle) (left|right|down)|expand (more|less))$/u,
  ],
];

export function ofIcon({ icon }: Target): Classification | undefined {
  const effect = icon && ICONS.find(([, pattern]) => pattern.test(icon.toLowerCase()))?.[0];
  return effect ? found({ effect }, 'icon', icon) : undefined;
}
