import { ListPlus, Route } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { RuleTerms } from '../../lib/model/policy';
import type { ActionRecord } from '../../lib/model/record';
import { isForPerson } from '../../lib/policy/for-person';
import { restrictionFor, ruleFor } from '../../lib/policy/rule-for';
import { fullTime } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { hrefOf } from '../../lib/ui/route';
import { headline } from '../../lib/ui/wording/action';
import { judgement, outcomeWord } from '../../lib/ui/wording/record';
import { requestStory } from '../../lib/ui/wording/request';
import { EffectLine } from '../card/effect-line';
import { ExactList, Fact } from '../card/facts';
import { Disagreements } from '../card/steps';
import { Values } from '../card/values';
import { Button } from '../common/button';
import { Dialog } from '../common/dialog';
import { Who } from '../common/who';
import { Words } from '../common/words';
import { RuleEditor } from '../rules/rule-editor';
import { Ending, OutcomeIcon } from './outcome';

/** A first draft: allow what was allowed or left open, deny what was refused. */
function draftFrom(record: ActionRecord): RuleTerms {
  const { action, outcome, session } = record;
  const terms =
    outcome === 'refused' || outcome === 'denied'
      ? restrictionFor('deny', action, record)
      : (ruleFor(action, record) ?? restrictionFor('ask', action, record));
  return { ...terms, agent: session.agent };
}

export function RecordDetail({ record, onClose }: { record: ActionRecord; onClose(): void }) {
  const [drafting, setDrafting] = useState(false);
  const { action, session, always, requests } = record;
  if (drafting) return <RuleEditor terms={draftFrom(record)} origin="history" onClose={onClose} />;
  return (
    <Dialog title={<Words of={headline(action)} />} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="dialog-body stack" tabIndex={0} aria-label={t('details')}>
        <div class="row">
          <OutcomeIcon record={record} />
          <p class="grow">
            <strong class="block">
              {outcomeWord(record)}
              {always && ` · ${word('scope', always)}`}
            </strong>
            <Ending record={record} />
          </p>
        </div>
        {action.kind === 'request' && action.cause && (
          <p>
            <Words of={requestStory(action, 1)} />
          </p>
        )}
        <Disagreements actions={[action]} />
        <div>
          <Values action={action} />
          <dl>
            {!!requests?.length && (
              <Fact label={t('factRequests')}>
                <ExactList items={requests.map(({ method, url }) => `${method} ${url}`)} />
              </Fact>
            )}
            <Fact label={t('agent')}>
              <Who session={session} />
            </Fact>
            <Fact label={t('factProposed')}>{fullTime(record.proposedAt)}</Fact>
            <Fact label={t('factEnded')}>{fullTime(record.at)}</Fact>
            <Fact label={t('effect')}>
              <EffectLine of={record} />
            </Fact>
            <Fact label={t('factJudged')}>
              <Words of={judgement(record)} />
            </Fact>
          </dl>
        </div>
      </section>
      <div class="dialog-foot">
        <a class="button" href={hrefOf('timeline', { session: session.id })} onClick={onClose}>
          <Route />
          {t('timeline')}
        </a>
        {!isForPerson(action) && (
          <Button icon={ListPlus} onClick={() => setDrafting(true)}>
            {t('makeRule')}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
