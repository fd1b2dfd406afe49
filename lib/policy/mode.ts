import type { Action } from '../model/action';
import type { Classification } from '../model/effect';
import { Mode, type Policy, type Settings } from '../model/policy';

const USES_CLIPBOARD = /(Control|Meta)\+(\w+\+)*[vx]$|Shift\+Insert$/i;

/** Send, Submit and Publish in the six languages. They have something to send, seen or not. */
const LAST_STEP =
  /(?<!\p{L})((re)?send|submit|publi(sh|er|car)|r?envoyer|soumettre|(ab|ver)?(senden|schicken)|veröffentlichen|enviar)(?!\p{L})|送信|提出|公開|[发發][送布佈]|提交/iu;

export const stricter = (a: Mode, b: Mode): Mode =>
  Mode.options.indexOf(a) <= Mode.options.indexOf(b) ? a : b;

/** A policy file can always tighten the mode. It can loosen it only when trusted. */
export function modeFor(settings: Settings, policy?: Policy): Mode {
  if (!policy?.mode) return settings.mode;
  return policy.trusted ? policy.mode : stricter(policy.mode, settings.mode);
}

function hasSomethingToSend({ stakes }: Action): boolean {
  const { recipients = [], subject, body, attachments = [] } = stakes?.message ?? {};
  // A list's filters always have a value.
  const fields =
    stakes?.fields?.filter(({ purpose }) => !/^(hidden|choice|search)$/.test(purpose)) ?? [];
  const values = [subject, body, ...[...recipients, ...fields].map(({ value }) => value)];
  return attachments.length > 0 || values.some((value) => value?.text.trim());
}

/**
 * Whether `outgoing` mode runs this unasked, and asks only about what it would then send.
 * A submission is never tried: it is sure to send, and its own card shows more than the request's.
 */
export function isWorthTrying(action: Action, { effect, evidence }: Classification): boolean {
  const { kind } = action;
  if (kind !== 'click' && kind !== 'key' && kind !== 'select' && kind !== 'drag') return false;
  if (leadsAway(action.target.href, action.place.url)) return false;
  if (kind === 'key' && action.keys.some((key) => USES_CLIPBOARD.test(key))) return false;
  if (effect === 'unknown') return true;
  // Reply and Share open an editor before they send.
  const mayOpenEditor =
    evidence.from === 'label' && !LAST_STEP.test(action.target.name.normalize());
  return effect === 'send' && mayOpenEditor && !hasSomethingToSend(action);
}

/** Following a link is a GET, which passes, or opens another program. Neither could be held. */
function leadsAway(href: string | undefined, page: string): boolean {
  if (!href || /^javascript:/i.test(href)) return false;
  return href.split('#')[0] !== page.split('#')[0] || !href.includes('#');
}
