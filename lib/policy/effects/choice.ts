import type { Target } from '../../model/action';
import type { Classification } from '../../model/effect';
import { found } from './evidence';
import { mentions, readLabel } from './label';
import { gravest, ifGrave, ifRisky } from './meaning';

/** Outside a form a choice may apply at once, which matters when it is a role or a plan. */
function ofAppliedAtOnce(text: string, lang?: string): Classification | undefined {
  if (readLabel(text, 'title', lang)?.effect === 'read') return undefined;
  if (mentions(text, ['access', 'audience'], lang))
    return found({ effect: 'security' }, 'label', text);
  return undefined;
}

/** Choosing in a select or a list. A menu of bulk actions runs the one that is chosen. */
export function ofChoice(target: Target, chosen: string[], lang?: string): Classification {
  const commands = chosen.map((text) => found(readLabel(text, 'title', lang), 'label', text));
  const risk = target.form
    ? ifGrave(gravest(commands))
    : gravest([...commands.map(ifRisky), ofAppliedAtOnce(target.name, lang)]);
  // In a form the deleting mostly waits for a button, whose card names the rows.
  if (target.form && risk?.effect === 'destroy' && !risk.deletesAccount)
    return { ...risk, effect: 'unknown' };
  return risk ?? found({ effect: 'write' }, 'role', target.role);
}

/** A checkbox, a radio button, a slider or a switch. */
export function ofTick(target: Target, lang?: string): Classification {
  const { role, name, form } = target;
  if (form && role !== 'switch') return found({ effect: 'write' }, 'role', role);
  if (/radio/.test(role)) {
    const command = ifRisky(found(readLabel(name, 'opener', lang), 'label', name));
    return command ?? ofChoice(target, [], lang);
  }
  const label = found(readLabel(name, 'button', lang), 'label', name);
  // "Notifications" names a page on a button, but a setting on a switch.
  const isAboutScreen = mentions(name, ['screen', 'looks', 'edits', 'formats'], lang);
  return (
    ifRisky(label) ??
    ofAppliedAtOnce(name, lang) ??
    (isAboutScreen ? label : undefined) ??
    found({ effect: 'unknown' }, 'role', role)
  );
}
