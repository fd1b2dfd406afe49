import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Approval, Decision } from '../../lib/model/approval';
import { ANSWER_LENGTH } from '../../lib/model/limits';
import type { ApprovalActions } from '../../lib/ui/approval-actions';
import { t } from '../../lib/ui/i18n';
import { useInputGuard } from '../../lib/ui/use-input-guard';
import { Button } from '../common/button';
import { AlwaysMenu } from './always-menu';
import { RefusalForm } from './refusal-form';

interface Props {
  approval: Approval;
  actions: ApprovalActions;
}

export function Decisions({ approval, actions }: Props) {
  const { id, revision, queued, action, alwaysRule, session } = approval;
  const [refusing, setRefusing] = useState(false);
  const [returns, setReturns] = useState(0);
  const [reason, setReason] = useState('');
  const [recent, setRecent] = useState<string[]>([]);
  const [answer, setAnswer] = useState('');
  const [sending, setSending] = useState(false);
  const refuseButton = useRef<HTMLButtonElement>(null);
  const answerId = useId();
  // "Allow once" comes back where "Back" was, so going back counts as a change too.
  const guard = useInputGuard(`${id}/${revision}/${queued}/${returns}`);
  const disabled = !guard.open || queued || sending;

  useEffect(() => {
    if (guard.open) actions.recentReasons().then(setRecent);
  }, [guard.open, actions]);
  useLayoutEffect(() => {
    const focusLost = document.activeElement === document.body;
    if (returns > 0 && guard.open && focusLost) refuseButton.current?.focus();
  }, [returns, guard.open]);

  const decide = async (decision: Decision) => {
    setSending(true);
    await actions.decide(approval, decision);
    setSending(false);
  };

  const asksQuestion = action.kind === 'question';
  const answerLength = answer.trim().length;
  const answered = answerLength > 0 && answerLength <= ANSWER_LENGTH;
  return (
    <div class="decisions" data-guarded={!guard.open && !queued}>
      {refusing ? (
        <RefusalForm
          reason={reason}
          recent={recent}
          reasonInPage={approval.reasonInPage}
          guard={guard}
          disabled={disabled}
          onReason={setReason}
          onConfirm={() => decide({ type: 'refuse', reason: reason.trim() })}
          onBack={() => {
            setRefusing(false);
            setReturns(returns + 1);
          }}
        />
      ) : (
        <div class="stack tight">
          {asksQuestion && (
            <>
              <label class="strong" for={answerId}>
                {t('answer')}
              </label>
              <textarea
                id={answerId}
                rows={3}
                value={answer}
                onInput={(event) => setAnswer(event.currentTarget.value)}
              />
              {answerLength > ANSWER_LENGTH && (
                <small class="error" role="alert">
                  {t('reasonTooLong')} · {answerLength} / {ANSWER_LENGTH}
                </small>
              )}
            </>
          )}
          <div class="decision-buttons">
            <Button
              ref={refuseButton}
              disabled={disabled}
              onClick={guard.counted(() => setRefusing(true))}
            >
              {t('refuse')}
            </Button>
            {alwaysRule && (
              <AlwaysMenu
                rule={alwaysRule}
                session={session}
                guard={guard}
                disabled={disabled}
                onChoose={(always) => decide({ type: 'allow', always })}
              />
            )}
            {asksQuestion ? (
              <Button
                look="primary"
                data-needs-text={!answered || undefined}
                disabled={disabled || !answered}
                onClick={guard.counted(() => decide({ type: 'answer', answer }))}
              >
                {t('sendAnswer')}
              </Button>
            ) : (
              <Button
                look="primary"
                disabled={disabled}
                onClick={guard.counted(() => decide({ type: 'allow' }))}
              >
                {t('allowOnce')}
              </Button>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
