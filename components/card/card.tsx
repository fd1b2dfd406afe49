import { Hourglass, LocateFixed, Repeat, Shield, ShieldAlert } from 'lucide-preact';
import { useEffect, useId, useMemo, useState } from 'preact/hooks';
import type { Approval } from '../../lib/model/approval';
import { isForPerson, isSignIn } from '../../lib/policy/for-person';
import type { ApprovalActions } from '../../lib/ui/approval-actions';
import { clockTime } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { Button } from '../common/button';
import { Notice } from '../common/notice';
import { Who } from '../common/who';
import '../styles/card.css';
import { Decisions } from './decisions';
import { EffectLine } from './effect-line';
import { graveEffectOf } from './grave';
import { RevealButton, useReveal } from './reveal';
import { Disagreements, Steps, Title } from './steps';
import { TimeLeft } from './time-left';

interface Props {
  approval: Approval;
  actions: ApprovalActions;
}

function Picture({ approval: { id, revision }, actions }: Props) {
  const [source, setSource] = useState<string | null>(null);
  useEffect(() => {
    let current = true;
    actions.picture(id).then((picture) => current && setSource(picture));
    return () => {
      current = false;
    };
  }, [id, revision, actions]);
  return source ? <img class="picture" src={source} alt={t('pictureAlt')} /> : null;
}

/** One approval with its decisions. Give it the approval's id as its key. */
export function Card({ approval, actions }: Props) {
  const { id, revision, action, together, queued, alreadyRanAt, inPage } = approval;
  const titleId = useId();
  const grave = graveEffectOf([approval, ...together]);
  const reveal = useReveal(approval, actions);
  // Every overview brings a new copy of the approval, and a form can have thousands of rows.
  const steps = useMemo(
    () => <Steps approval={reveal.shown} />,
    [id, revision, together.length, reveal.isOn],
  );

  return (
    <article
      class="card"
      data-approval={id}
      data-kind={action.kind}
      data-grave={!!grave}
      aria-labelledby={titleId}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="card-body" tabIndex={0} aria-label={t('cardDetails')}>
        <div class="card-head">
          <span class="card-shield">{grave ? <ShieldAlert /> : <Shield />}</span>
          <Who session={approval.session} />
          {!queued && <TimeLeft until={approval.expiresAt} />}
        </div>
        <Title id={titleId} action={action} more={together.length} />
        {together.length === 0 && !isForPerson(action) && <EffectLine of={approval} />}
        <Disagreements actions={[approval, ...together].map((step) => step.action)} />
        {grave && <Notice tone="danger">{word('grave', grave)}</Notice>}
        {queued && (
          <Notice tone="info" icon={Hourglass}>
            {t('queuedHint')}
          </Notice>
        )}
        {alreadyRanAt !== undefined && (
          <Notice tone="warning" icon={Repeat}>
            {t('alreadyRan', clockTime(alreadyRanAt))}
          </Notice>
        )}
        {steps}
        {isSignIn(action) && <Notice tone="info">{t('signInHint')}</Notice>}
        {inPage && !queued && <Picture approval={approval} actions={actions} />}
      </section>
      <div class="card-foot">
        <div class="row">
          <small class="muted grow card-legend">{t('foreignLegend')}</small>
          {!queued && <RevealButton {...reveal} />}
          {(inPage || isSignIn(action)) && (
            <Button look="quiet" icon={LocateFixed} onClick={() => actions.showInPage(id)}>
              {t(inPage ? 'showInPage' : 'showTab')}
            </Button>
          )}
        </div>
        {approval.exposed && (
          <small class="value-note" data-tone="warning">
            <ShieldAlert />
            {t('exposed')}
          </small>
        )}
        <Decisions approval={approval} actions={actions} />
      </div>
    </article>
  );
}
