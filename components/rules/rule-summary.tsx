import type { RuleTerms } from '../../lib/model/policy';
import type { JudgedRule } from '../../lib/policy/match';
import { shortId } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { ruleSummary } from '../../lib/ui/wording/rule-summary';
import { Words } from '../common/words';

export const RuleSummary = ({ terms }: { terms: RuleTerms }) => <Words of={ruleSummary(terms)} />;

/** Marks the two scopes that the sentence leaves unsaid. */
export function Reach({ rule: { session, agent, project } }: { rule: JudgedRule }) {
  if (session) return <span class="tag">{t('sessionNamed', shortId(session))}</span>;
  if (agent || project) return null;
  return (
    <span class="badge" data-tone="warning">
      {word('scope', 'everywhere')}
    </span>
  );
}
