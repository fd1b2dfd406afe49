import { X } from 'lucide-preact';
import { endings } from '../../lib/ui/endings';
import { t, word } from '../../lib/ui/i18n';
import { sentence } from '../../lib/ui/wording/action';
import { shortfall } from '../../lib/ui/wording/shortfall';
import { Button } from './button';
import { Notice } from './notice';
import { Words } from './words';

/** What did not go as the person decided. Each stays until it is dismissed, or the next decision. */
export function Setbacks() {
  return (
    <div class="setbacks stack tight" aria-live="assertive">
      {endings.setbacks.value.map((setback) => (
        <Notice
          key={setback.id}
          tone="warning"
          action={
            <Button
              look="quiet"
              icon={X}
              aria-label={t('dismiss')}
              onClick={() => endings.dismiss(setback.id)}
            />
          }
        >
          <strong class="block">{setback.allowed ? shortfall(setback) : t('notSent')}</strong>
          {setback.allowed &&
            (setback.cause ? word('cause', setback.cause) : word('outcome', setback.outcome))}{' '}
          {setback.pageMayHold && t('pageMayHold')}
          <small class="block muted">
            <Words of={sentence(setback.action)} />
          </small>
        </Notice>
      ))}
    </div>
  );
}
