import { useEffect, useId, useState } from 'preact/hooks';
import type { Overview } from '../../lib/model/ui-messages';
import { t, word } from '../../lib/ui/i18n';
import { takeQuieterOffer } from '../../lib/ui/quieter-offer';
import { saveSettings } from '../../lib/ui/save-settings';
import { toastError } from '../../lib/ui/toast';
import { useInputGuard } from '../../lib/ui/use-input-guard';
import { useStayOpen } from '../../lib/ui/use-stay-open';
import { Button } from '../common/button';

function Offer({ onClose }: { onClose(): void }) {
  const id = useId();
  const guard = useInputGuard('offer');
  useStayOpen(true);
  return (
    <section class="offer stack tight" aria-labelledby={id}>
      <div class="row">
        <h2 id={id} class="grow">
          {t('offerTitle')}
        </h2>
        <Button look="quiet" onClick={onClose}>
          {t('offerDecline')}
        </Button>
      </div>
      {(['risky', 'outgoing'] as const).map((mode) => (
        <button
          key={mode}
          type="button"
          class="offered"
          disabled={!guard.open}
          onClick={guard.counted(() => saveSettings({ mode }).then((saved) => saved && onClose()))}
        >
          <strong class="block">{word('mode', mode)}</strong>
          <small class="block muted">{word('modeHint', mode)}</small>
        </button>
      ))}
      <small class="muted">{t('offerLimits')}</small>
    </section>
  );
}

/** The quieter modes, offered once, after a run of harmless actions that were all allowed. */
export function QuieterOffer({ overview: { settings, endings } }: { overview: Overview }) {
  const [offered, setOffered] = useState(false);
  const last = endings.at(-1);
  const asksAll = settings.mode === 'everything';
  useEffect(() => {
    if (asksAll && last?.outcome === 'allowed')
      takeQuieterOffer().then((due) => due && setOffered(true), toastError);
  }, [last?.id]);
  return offered && asksAll ? <Offer onClose={() => setOffered(false)} /> : null;
}
