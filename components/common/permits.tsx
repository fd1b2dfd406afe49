import { isOpen, leftOf, type Permit } from '../../lib/model/permit';
import { shortTime } from '../../lib/ui/format';
import { t } from '../../lib/ui/i18n';
import { perform } from '../../lib/ui/toast';
import { useNow } from '../../lib/ui/use-now';
import { sentence } from '../../lib/ui/wording/action';
import { permitWords } from '../../lib/ui/wording/permit';
import { Button } from './button';
import { Who } from './who';
import { Words } from './words';

function PermitRow({ permit }: { permit: Permit }) {
  const { id, session, expiresAt } = permit;
  const isBatch = permit.type === 'batch';
  return (
    <li class="row" data-permit={id}>
      <div class="grow" id={`permit-${id}`}>
        <Words of={isBatch ? permitWords(permit.terms) : sentence(permit.action)} />
        <small class="block muted">
          <strong>
            {isBatch
              ? t('permitLeft', `${leftOf(permit)}`, `${permit.terms.count}`)
              : t('permitOnce')}
          </strong>
          , {t('until', shortTime(expiresAt))} · <Who session={session} />
        </small>
      </div>
      <Button
        look="quiet-danger"
        aria-describedby={`permit-${id}`}
        onClick={() => perform({ type: 'revoke-permit', id }, t('toastPermitRevoked'))}
      >
        {t('revoke')}
      </Button>
    </li>
  );
}

/** What is left of each permit. */
export function Permits({ permits }: { permits: Permit[] }) {
  const now = useNow(10_000);
  const open = permits.filter((permit) => isOpen(permit, now));
  if (open.length === 0) return null;
  return (
    <section class="panel permits">
      <h2 class="caption">{t('permits')}</h2>
      <ul class="stack tight">
        {open.map((permit) => (
          <PermitRow key={permit.id} permit={permit} />
        ))}
      </ul>
    </section>
  );
}
