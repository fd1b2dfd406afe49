import { Check, ListPlus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Remedy } from '../../lib/model/policy';
import type { Overview } from '../../lib/model/ui-messages';
import { isForPerson } from '../../lib/policy/for-person';
import { consentCovers } from '../../lib/policy/match';
import { sameTerms } from '../../lib/policy/rules';
import { shownSite } from '../../lib/policy/site';
import type { NeededDecision } from '../../lib/report/report';
import { rich, t } from '../../lib/ui/i18n';
import { perform } from '../../lib/ui/toast';
import { EffectBadge } from '../card/effect-line';
import { Button } from '../common/button';
import { Foreign } from '../common/foreign';
import { RecordList } from '../records/record-list';
import { Reach, RuleSummary } from '../rules/rule-summary';
import { ConsentEditor } from '../settings/consent-editor';

interface Props {
  decision: NeededDecision;
  overview: Overview;
}

function remedyWords(remedy: Remedy) {
  if (remedy.by === 'person') return t('remedyPerson');
  if (remedy.by === 'rule')
    return [
      rich('remedyRule', <RuleSummary terms={remedy.rule} />),
      ' ',
      <Reach key="reach" rule={remedy.rule} />,
    ];
  return rich('remedyConsent', <Foreign class="site" text={shownSite(remedy.site)} />);
}

function Settled({ text }: { text: string }) {
  return (
    <span class="badge" data-tone="good">
      <Check />
      {text}
    </span>
  );
}

function RemedyButton({ decision: { remedy, record }, overview: { rules, settings } }: Props) {
  const [consenting, setConsenting] = useState(false);
  if (remedy.by === 'person') return null;
  if (remedy.by === 'rule') {
    const terms = remedy.rule;
    if (rules.some((rule) => !rule.session && sameTerms(rule, terms)))
      return <Settled text={t('ruleAdded')} />;
    const add = () => perform({ type: 'save-rule', terms, origin: 'report' }, t('toastRuleSaved'));
    return (
      <Button look="primary" icon={ListPlus} onClick={add}>
        {t('addThisRule')}
      </Button>
    );
  }
  if (settings.consents.some((each) => consentCovers(each, record.action, record, Date.now())))
    return <Settled text={t('consentGiven')} />;
  return (
    <>
      <Button onClick={() => setConsenting(true)}>{t('addConsent')}</Button>
      {consenting && (
        <ConsentEditor settings={settings} draft={remedy} onClose={() => setConsenting(false)} />
      )}
    </>
  );
}

/** Parked actions that one answer would settle, and that answer. */
export function Needed({ decision, overview }: Props) {
  return (
    <div class="needed">
      <RecordList entries={decision.steps} />
      <div class="row remedy">
        {!isForPerson(decision.record.action) && <EffectBadge effect={decision.record.effect} />}
        <p class="grow">{remedyWords(decision.remedy)}</p>
        <RemedyButton decision={decision} overview={overview} />
      </div>
    </div>
  );
}
