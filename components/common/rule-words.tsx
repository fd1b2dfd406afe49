import type { Effect } from '../../lib/model/effect';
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

const ORDINARY: Effect[] = ['read', 'write', 'send', 'unknown'];

function effectClause({ verdict, effects = [] }: RuleTerms): string {
  if (verdict === 'allow' && ORDINARY.every((effect) => effects.includes(effect)))
    return t('ruleSendsIncluded');
  const named = effects.map((effect) => word('effect', effect).toLowerCase());
  return t('ruleEffects', listed(named, 'disjunction'));
}

/** What a rule covers, as a sentence. Whom it is for, and until when, are shown beside it. */
export function RuleWords({ terms }: { terms: RuleTerms }) {
  const { verdict, site, tool, methods, effects } = terms;
  return (
    <>
      {rich(`ruleWords_${verdict}`, covered(terms))}
      {site && [' ', rich('onSite', <Foreign class="site" text={site} />)]}
      {!site && !tool && ` ${t('onEverySite')}`}
      {methods && `, ${t('ruleMethods', listed(methods, 'disjunction'))}`}
      {effects && `, ${effectClause(terms)}`}
    </>
  );
}
