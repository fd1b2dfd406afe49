import type { RuleTerms } from '../../lib/model/policy';
import { shownSite } from '../../lib/policy/site';
import { shortTime } from '../../lib/ui/format';
import { rich, t } from '../../lib/ui/i18n';
import { Quoted } from '../common/foreign';
import { RuleWords } from '../common/rule-words';

/** Every term of a rule, in one sentence. */
export function RuleSummary({ terms }: { terms: RuleTerms }) {
  const { site, agent, project, expires } = terms;
  return (
    <>
      <RuleWords terms={{ ...terms, site: site && shownSite(site) }} />
      {agent && [', ', rich('forAgent', <Quoted text={agent} />)]}
      {project && [', ', rich('inProject', <Quoted text={project} />)]}
      {expires && `, ${t('until', shortTime(Date.parse(expires)))}`}
    </>
  );
}
