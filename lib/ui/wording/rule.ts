import type { Effect } from '../../model/effect';
import type { Control, RuleTerms } from '../../model/policy';
import { listed } from '../format';
import { rich, roleWord, t, word } from '../i18n';
import { joined, type Phrase, quoted, siteName } from './phrase';

function covered({ tool, kinds }: RuleTerms): Phrase {
  if (tool) return rich('ruleTool', quoted(tool));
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

function controlWords({ role, name, icon }: Control): Phrase {
  const kind = role && [' (', { foreign: roleWord(role) }, ')'];
  if (name) return [rich('ruleControl', quoted(name)), kind];
  return [icon ? rich('ruleIcon', quoted(icon)) : t('ruleUnnamed'), kind];
}

const anyOf = (texts: string[]) => joined(texts.map(quoted), ', ');

/** The terms that narrow a rule to one control or one kind of request, each as a clause. */
export const narrowingWords = ({ control, keys, address, operations, reads }: RuleTerms) => ({
  keys: keys && rich('ruleKeys', anyOf(keys)),
  control: control && controlWords(control),
  address: address && rich('ruleAddress', { foreign: address, look: 'address' } as const),
  operations: operations && rich('ruleOperations', anyOf(operations)),
  reads: reads && t('ruleReads'),
});

/** What a rule covers, leaving out whom it is for and until when. */
export function ruleReach(terms: RuleTerms): Phrase {
  const { verdict, site, tool, methods, effects } = terms;
  const where = site ? rich('onSite', siteName(site)) : !tool && t('onEverySite');
  return joined(
    [
      joined([rich(`ruleWords_${verdict}`, covered(terms)), where], ' '),
      methods && t('ruleMethods', listed(methods, 'disjunction')),
      ...Object.values(narrowingWords(terms)),
      effects && effectClause(terms),
    ],
    ', ',
  );
}
