import { CircleHelp, CreditCard, Eye, KeyRound, Pencil, Send, Trash2 } from 'lucide-preact';
import type { Classification, Effect } from '../../lib/model/effect';
import { word } from '../../lib/ui/i18n';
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

export function EffectLine({ of: { effect, evidence } }: { of: Classification }) {
  return (
    <p class="effect-line">
      <EffectBadge effect={effect} />{' '}
      <span class="muted">
        {word('evidence', evidence.from)} {evidence.quote && <Quoted text={evidence.quote} />}
      </span>
    </p>
  );
}
