import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Approval, Decision } from '../../lib/model/approval';
import { isSignIn } from '../../lib/policy/for-person';
import type { ApprovalActions } from '../../lib/ui/approval-actions';
import { type Draft, draftOf, permitAskedBy, yesIn } from '../../lib/ui/drafts';
import { rich, t } from '../../lib/ui/i18n';
import { useInputGuard } from '../../lib/ui/use-input-guard';
import { permitWords } from '../../lib/ui/wording/permit';
import { Button } from '../common/button';
import { Words } from '../common/words';
import { AnswerBox } from './answer-box';
import { CountField } from './count-field';
import { RefusalForm } from './refusal-form';
import { ScopeMenu } from './scope-menu';
import type { StageProps } from './stage';

function yesLabel(action: Approval['action']) {
  if (action.kind === 'question') return 'sendAnswer';
  if (isSignIn(action)) return 'done';
  return permitAskedBy(action) ? 'allowPermit' : 'allowOnce';
}

function Choices(props: StageProps & { returned: boolean }) {
  const { approval, draft, guard, disabled, returned, onDraft, onDecide } = props;
  const { action, alwaysRule, readingRules, nextFew, session } = approval;
  const reachId = useId();
  const refuseButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const focusLost = document.activeElement === document.body;
    if (returned && guard.open && focusLost) refuseButton.current?.focus();
  }, [guard.open]);

  const isQuestion = action.kind === 'question';
  const asked = permitAskedBy(action);
  const yes = yesIn(draft, action);
  const agree = () => {
    if (!disabled && yes) onDecide(yes);
  };
  return (
    <>
      {isQuestion && (
        <AnswerBox
          answer={draft.answer}
          onChange={(answer) => onDraft({ answer })}
          onConfirm={agree}
        />
      )}
      {asked && <CountField asked={asked} draft={draft} onDraft={onDraft} />}
      {nextFew && (
        <div class="row next-few">
          <small id={reachId} class="grow muted">
            <Words of={rich('nextFewReach', permitWords(nextFew))} />
          </small>
          <Button
            aria-describedby={reachId}
            disabled={disabled}
            onClick={guard.counted(() => onDecide({ type: 'allow', count: nextFew.count }))}
          >
            {t('allowNextFew', `${nextFew.count}`)}
          </Button>
        </div>
      )}
      {readingRules && (
        <ScopeMenu
          label={t(approval.together.length > 0 ? 'theseOnlyRead' : 'onlyReads')}
          look="quiet"
          rules={readingRules}
          caveat={t('onlyReadsCaveat')}
          session={session}
          guard={guard}
          disabled={disabled}
          onChoose={(always) => onDecide({ type: 'allow', always, reads: true })}
        />
      )}
      <div class="decision-buttons">
        <Button
          ref={refuseButton}
          disabled={disabled}
          onClick={guard.counted(() => onDraft({ stage: 'refusing' }))}
        >
          {t('refuse')}
        </Button>
        {alwaysRule && (
          <ScopeMenu
            label={t('alwaysAllow')}
            rules={[alwaysRule]}
            caveat={t(alwaysRule.effects?.includes('send') ? 'alwaysLimits' : 'alwaysLimitsSend')}
            session={session}
            guard={guard}
            disabled={disabled}
            onChoose={(always) => onDecide({ type: 'allow', always })}
          />
        )}
        <Button
          look="primary"
          data-needs-text={!yes || undefined}
          disabled={disabled || !yes}
          onClick={guard.counted(agree)}
        >
          {t(yesLabel(action))}
        </Button>
      </div>
    </>
  );
}

export function Decisions({ approval, actions }: { approval: Approval; actions: ApprovalActions }) {
  const { id, revision, queued } = approval;
  const draft = draftOf(id);
  const [returns, setReturns] = useState(0);
  const [recent, setRecent] = useState<string[]>([]);
  const [sending, setSending] = useState(false);
  // "Allow once" comes back where "Back" was, so going back counts as a change too.
  const guard = useInputGuard(`${id}/${revision}/${queued}/${returns}`);
  useEffect(() => {
    if (guard.open) actions.recentReasons().then(setRecent);
  }, [guard.open, actions]);

  const stage: StageProps = {
    approval,
    draft: draft.value,
    guard,
    disabled: !guard.open || queued || sending,
    onDraft(changes: Partial<Draft>) {
      draft.value = { ...draft.value, ...changes };
      if (changes.stage === 'choosing') setReturns(returns + 1);
    },
    async onDecide(decision: Decision) {
      setSending(true);
      await actions.decide(approval, decision);
      setSending(false);
    },
  };
  return (
    <div class="decisions" data-guarded={!guard.open && !queued}>
      {draft.value.stage === 'refusing' ? (
        <RefusalForm {...stage} recent={recent} reasonInPage={approval.reasonInPage} />
      ) : (
        <Choices {...stage} returned={returns > 0} />
      )}
    </div>
  );
}
