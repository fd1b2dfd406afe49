import type { Remedy, RuleTerms } from '../../model/policy';
import { shownSite } from '../../policy/site';
import { shortTime } from '../format';
import { rich, t } from '../i18n';
import { joined, type Phrase, quoted, siteName } from './phrase';
import { ruleReach } from './rule';

/** Every term of a rule, in one sentence. */
export function ruleSummary(terms: RuleTerms): Phrase {
  const { verdict, site, effects, agent, project, expires } = terms;
  return joined(
    [
      ruleReach({ ...terms, site: site && shownSite(site) }),
      verdict === 'allow' && site && !effects && !terms.reads && t('ruleSendsExcluded'),
      agent && rich('forAgent', quoted(agent)),
      project && rich('inProject', quoted(project)),
      expires && t('until', shortTime(Date.parse(expires))),
    ],
    ', ',
  );
}

export function remedyWords(remedy: Remedy): Phrase {
  if (remedy.by === 'person') return t('remedyPerson');
  if (remedy.by === 'rule') return rich('remedyRule', ruleSummary(remedy.rule));
  return rich('remedyConsent', siteName(shownSite(remedy.site)));
}
