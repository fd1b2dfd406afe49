import type { RuleTerms } from '../../lib/model/policy';
import type { JudgedRule } from '../../lib/policy/match';
import { shownSite } from '../../lib/policy/site';
import { shortId, shortTime } from '../../lib/ui/format';
import { rich, t, word } from '../../lib/ui/i18n';
import { Quoted } from '../common/foreign';
import { RuleWords } from '../common/rule-words';

/** Every term of a rule, in one sentence. */
export function RuleSummary({ terms }: { terms: RuleTerms }) {
  const { verdict, site, effects, agent, project, expires } = terms;
  return (
    <>
      <RuleWords terms={{ ...terms, site: site && shownSite(site) }} />
      {verdict === 'allow' && site && !effects && `, ${t('ruleSendsExcluded')}`}
      {agent && [', ', rich('forAgent', <Quoted text={agent} />)]}
      {project && [', ', rich('inProject', <Quoted text={project} />)]}
      {expires && `, ${t('until', shortTime(Date.parse(expires)))}`}
    </>
  );
}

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
