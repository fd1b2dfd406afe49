import type { PermitTerms } from '../../lib/model/permit-terms';
import { counted, t } from '../../lib/ui/i18n';
import { EffectBadge } from './effect-line';
import { ExactList, ExactText, Rows } from './facts';

/** What a permit would cover, in our words. The site stays in ASCII, where none can pass for another. */
export function PermitReach({ terms: { count, effect, site, items } }: { terms: PermitTerms }) {
  return (
    <div class="stakes">
      <p class="caption">{t('permitReach')}</p>
      <Rows
        rows={[
          ['effect', <EffectBadge key="effect" effect={effect} />],
          ['permitSite', <ExactText key="site" text={site} />],
          ['permitCount', counted('permitUpTo', count)],
          ['permitLasts', t('permitHour')],
          items
            ? ['permitItems', <ExactList key="items" items={items} />]
            : ['permitCovers', t('permitAnyItem')],
        ]}
      />
      <small class="muted">{t('permitNever')}</small>
    </div>
  );
}
