import { CircleHelp, CreditCard, Eye, KeyRound, Pencil, Send, Trash2 } from 'lucide-preact';
import type { Classification, Effect, Evidence } from '../../lib/model/effect';
import type { Secret } from '../../lib/model/value';
import { roleWord, word } from '../../lib/ui/i18n';
import { Quoted } from '../common/foreign';

const ICONS = {
  read: Eye,
  write: Pencil,
  send: Send,
  destroy: Trash2,
  money: CreditCard,
  security: KeyRound,
  unknown: CircleHelp,
};

export function EffectBadge({ effect }: { effect: Effect }) {
  const Icon = ICONS[effect];
  return (
    <span class="badge" data-effect={effect}>
      <Icon />
      {word('effect', effect)}
    </span>
  );
}

const SECRETS: string[] = ['password', 'card', 'one-time-code', 'key'] satisfies Secret[];

/** A quote is the site's own text, except where it is one of our codes. */
function quoteOf({ from, quote = '' }: Evidence): string {
  if (from === 'role') return roleWord(quote);
  const isSecret = (from === 'field' || from === 'form-fields') && SECRETS.includes(quote);
  return isSecret ? word('secret', quote as Secret) : quote;
}

export function EffectLine({ of: { effect, evidence } }: { of: Classification }) {
  return (
    <p class="effect-line">
      <EffectBadge effect={effect} />{' '}
      <span class="muted">
        {word('evidence', evidence.from)} {evidence.quote && <Quoted text={quoteOf(evidence)} />}
      </span>
    </p>
  );
}
