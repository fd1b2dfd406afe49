import { ListPlus, Route } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { RuleTerms } from '../../lib/model/policy';
import type { ActionRecord } from '../../lib/model/record';
import { isForPerson } from '../../lib/policy/for-person';
import { ruleFor } from '../../lib/policy/rule-for';
import { fullTime } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { hrefOf } from '../../lib/ui/route';
import { EffectLine } from '../card/effect-line';
import { Fact } from '../card/facts';
import { Sentence } from '../card/sentence';
import { Values } from '../card/values';
import { Button } from '../common/button';
import { Dialog } from '../common/dialog';
import { Who } from '../common/who';
import { RuleEditor } from '../rules/rule-editor';
import { Because, Ending, OutcomeIcon, outcomeWord } from './outcome';

/** A first draft: allow what was allowed or left open, deny what was refused. */
function draftFrom(record: ActionRecord): RuleTerms {
  const { action, site, outcome, effect, session } = record;
  const blocked = outcome === 'refused' || outcome === 'denied';
  const subject = action.kind === 'tool' ? { tool: action.name } : { site, effects: [effect] };
  const allowing = blocked ? undefined : ruleFor(action, record);
  const terms = allowing ?? { verdict: blocked ? 'deny' : 'ask', kinds: [action.kind], ...subject };
  return { ...terms, agent: session.agent };
}

export function RecordDetail({ record, onClose }: { record: ActionRecord; onClose(): void }) {
  const [drafting, setDrafting] = useState(false);
  const { action, session, always } = record;
  if (drafting) return <RuleEditor terms={draftFrom(record)} origin="history" onClose={onClose} />;
  return (
    <Dialog title={<Sentence action={action} />} onClose={onClose}>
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
        <div>
          <dl>
            <Fact label={t('agent')}>
              <Who session={session} />
            </Fact>
            <Fact label={t('factProposed')}>{fullTime(record.proposedAt)}</Fact>
            <Fact label={t('factEnded')}>{fullTime(record.at)}</Fact>
            <Fact label={t('effect')}>
              <EffectLine of={record} />
            </Fact>
            <Fact label={t('factJudged')}>
              <Because record={record} />
            </Fact>
          </dl>
          <Values action={action} />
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
