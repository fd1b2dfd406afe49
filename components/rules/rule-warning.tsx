import { TriangleAlert } from 'lucide-preact';
import { isGrave } from '../../lib/model/effect';
import type { RuleTerms } from '../../lib/model/policy';
import { futilityOf } from '../../lib/policy/futility';
import { t, word } from '../../lib/ui/i18n';

/** Says so when a rule does less than its sentence reads. */
export function RuleWarning({ terms }: { terms: RuleTerms }) {
  const futility = futilityOf(terms);
  const namesGrave = terms.verdict === 'allow' && terms.effects?.some(isGrave);
  if (!futility && !namesGrave) return null;
  return (
    <small class="value-note" data-tone="warning">
      <TriangleAlert />
      {futility ? `${t('doesNothing')} ${word('futility', futility)}` : t('graveNeedsConsent')}
    </small>
  );
}
