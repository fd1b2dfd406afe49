import type { PermitTerms } from '../../model/permit-terms';
import { counted, locale, rich, word } from '../i18n';
import { glance, joined, type Phrase, siteName } from './phrase';

/** Such as "5 × Destroy on mail.example, only “Delete”". */
export function permitWords({ count, effect, site, items, like }: PermitTerms): Phrase {
  const where = rich('onSite', siteName(site));
  return joined(
    [
      rich('permitBrief', count.toLocaleString(locale()), word('effect', effect), where),
      like && rich('permitLike', glance(like.label + (like.goesOn ? '…' : ''))),
      items &&
        rich('permitListed', items.length > 1 ? counted('items', items.length) : items.map(glance)),
    ],
    ', ',
  );
}
