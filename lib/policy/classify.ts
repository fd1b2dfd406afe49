import type { Action, Form, Target } from '../model/action';
import type { Classification, Effect, Evidence } from '../model/effect';

export { evidenceText } from './effects/evidence';

const WORDS: [Effect, RegExp][] = [
  ['destroy', /\b(delete|remove|erase|discard|empty|merge)\b/i],
  ['money', /\b(pay|buy|purchase|donate|refund|place order)\b/i],
  ['security', /\b(password|transfer|authorize|revoke|sign in|log in)\b/i],
  ['send', /\b(send|post|publish|submit|share|invite|comment)\b/i],
  ['read', /^(search|view|show|open|preview|next|previous|back|cancel|close)$/i],
  ['write', /^(edit|save draft|compose|more|menu)$/i],
];

const as = (effect: Effect, from: Evidence['from'], quote?: string): Classification => ({
  effect,
  evidence: quote ? { from, quote } : { from },
});

function ofText(text: string, from: Evidence['from']): Classification | undefined {
  const effect = WORDS.find(([, words]) => words.test(text))?.[0];
  return effect && as(effect, from, text);
}

const harmless = ({ effect }: Classification) => effect === 'read' || effect === 'write';

function ofForm(target: Target, form: Form): Classification {
  const label = ofText(target.name, 'label');
  if (form.purposes.includes('card')) return as('money', 'form-fields', 'card');
  if (label && !harmless(label)) return label;
  if (form.purposes.includes('password')) return as('security', 'form-fields', 'password');
  if (form.method === 'POST') return as('send', 'form-method', form.method);
  if (form.purposes.includes('search')) return as('read', 'form-fields', 'search');
  return as('unknown', 'nothing');
}

function ofClick(target: Target): Classification {
  if (/^(textbox|searchbox|combobox)$/.test(target.role)) return as('read', 'role', target.role);
  const label = ofText(target.name, 'label');
  if (label && !harmless(label)) return label;
  if (target.linkMethod) return as('send', 'link', target.linkMethod);
  if (label) return label;
  const dialog = ofText(target.dialog ?? '', 'dialog');
  if (dialog && !harmless(dialog)) return dialog;
  if (/^(link|tab)$/.test(target.role)) return as('read', 'role', target.role);
  return as('unknown', 'nothing');
}

/** What an action will do to the world, and why we think so. */
export function classify(action: Action): Classification {
  switch (action.kind) {
    case 'click':
      return ofClick(action.target);
    case 'submit':
      return ofForm(action.target, action.form);
    case 'type': {
      const { secret } = action.text;
      if (secret) return as(secret === 'card' ? 'money' : 'security', 'typed', secret);
      return as('write', 'field', action.target.name);
    }
    case 'key':
      return action.keys.every((key) => /^(Escape|Tab|Arrow\w+)$/.test(key))
        ? as('read', 'key', action.keys.join(' '))
        : as('unknown', 'key');
    case 'select':
      return as('write', 'kind', action.kind);
    case 'upload':
      return as('send', 'kind', action.kind);
    case 'credentials':
      return as('security', 'kind', action.kind);
    case 'request':
      return as(action.method === 'DELETE' ? 'destroy' : 'send', 'request', action.method);
    default:
      return as('unknown', 'kind', action.kind);
  }
}
