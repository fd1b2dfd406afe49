import type { VisitedSite } from '../../lib/report/visited';
import { locale } from '../../lib/ui/i18n';
import { Foreign } from '../common/foreign';

export function Visited({ site, addresses }: VisitedSite) {
  return (
    <details class="visited">
      <summary>
        <Foreign text={site} />{' '}
        <span class="muted">{addresses.length.toLocaleString(locale())}</span>
      </summary>
      <ul class="muted">
        {addresses.map((address) => (
          <li key={address}>
            <Foreign text={address} />
          </li>
        ))}
      </ul>
    </details>
  );
}
