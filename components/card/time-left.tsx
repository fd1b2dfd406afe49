import { Timer } from 'lucide-preact';
import { countdown } from '../../lib/ui/format';
import { t } from '../../lib/ui/i18n';
import { useNow } from '../../lib/ui/use-now';

const SOON_MS = 30_000;

export function TimeLeft({ until }: { until: number }) {
  const left = until - useNow(1000);
  return (
    <span class="time-left" role="timer" data-soon={left < SOON_MS} title={t('timeLeftHint')}>
      <Timer />
      {t('timeLeft', countdown(left))}
    </span>
  );
}
