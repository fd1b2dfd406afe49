import { Check, ListPlus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Overview } from '../../lib/model/ui-messages';
import { isForPerson } from '../../lib/policy/for-person';
import { consentCovers } from '../../lib/policy/match';
import { sameTerms } from '../../lib/policy/rules';
import type { NeededDecision } from '../../lib/report/report';
import { t } from '../../lib/ui/i18n';
import { hrefOf } from '../../lib/ui/route';
import { perform } from '../../lib/ui/toast';
import { remedyWords } from '../../lib/ui/wording/rule-summary';
import { EffectBadge } from '../card/effect-line';
import { Button } from '../common/button';
import { Words } from '../common/words';
import { RecordList } from '../records/record-list';
import { Reach } from '../rules/rule-summary';
import { ConsentEditor } from '../settings/consent-editor';

interface Props {
  decision: NeededDecision;
  overview: Overview;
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
  if (remedy.by === 'person')
    return (
      <a class="button" href={hrefOf('inbox')}>
        {t('openInbox')}
      </a>
    );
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
      {consenting && <ConsentEditor draft={remedy} onClose={() => setConsenting(false)} />}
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
        <p class="grow">
          <Words of={remedyWords(decision.remedy)} />{' '}
          {decision.remedy.by === 'rule' && <Reach rule={decision.remedy.rule} />}
        </p>
        <RemedyButton decision={decision} overview={overview} />
      </div>
    </div>
  );
}
