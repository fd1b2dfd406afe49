import type { Kind } from '../model/action';
import { isGrave } from '../model/effect';
import type { RuleTerms } from '../model/policy';
import { isForPerson } from './for-person';

/** Why a rule that loads can never apply. */
export type Futility = 'needs-consent' | 'needs-send' | 'out-of-reach';

function futilityFor(kind: Kind | undefined, rule: RuleTerms): Futility | undefined {
  const { verdict, tool, effects } = rule;
  if (kind && isForPerson({ kind })) return verdict === 'deny' ? undefined : 'out-of-reach';
  if (verdict !== 'allow') return undefined;
  if (kind === 'tool' && !tool) return 'out-of-reach';
  // Cookies are always `security`, and an upload is at least a `send`.
  if (kind === 'credentials' || effects?.every(isGrave)) return 'needs-consent';
  // An address that only reads needs no rule.
  if (kind === 'navigate' && !effects?.includes('send') && !effects?.includes('unknown'))
    return 'needs-send';
  return kind === 'upload' && !effects?.includes('send') ? 'needs-send' : undefined;
}

/** Absent when the rule can apply to any one of its kinds. */
export function futilityOf(rule: RuleTerms): Futility | undefined {
  const causes = (rule.kinds ?? [undefined]).map((kind) => futilityFor(kind, rule));
  return causes.every(Boolean) ? causes[0] : undefined;
}
