import type { RuleTerms } from '../../lib/model/policy';
import { listed } from '../../lib/ui/format';
import { rich, t, word } from '../../lib/ui/i18n';
import { Foreign, Quoted } from './foreign';

function covered({ tool, kinds }: RuleTerms) {
  if (tool) return rich('ruleTool', <Quoted text={tool} />);
  if (!kinds) return t('ruleAnyKind');
  return listed(
    kinds.map((kind) => word('kinds', kind)),
    'conjunction',
  );
}

/** What a rule covers, as a sentence. Whom it is for, and until when, are shown beside it. */
export function RuleWords({ terms }: { terms: RuleTerms }) {
  const { verdict, site, methods } = terms;
  const effects = terms.effects?.map((effect) => word('effect', effect).toLowerCase());
  return (
    <>
      {rich(`ruleWords_${verdict}`, covered(terms))}
      {site && [' ', rich('onSite', <Foreign class="site" text={site} />)]}
      {methods && `, ${t('ruleMethods', listed(methods, 'disjunction'))}`}
      {effects && `, ${t('ruleEffects', listed(effects, 'disjunction'))}`}
    </>
  );
}
