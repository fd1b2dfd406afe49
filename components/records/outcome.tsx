import {
  Ban,
  Check,
  CheckCheck,
  CirclePause,
  EyeOff,
  RefreshCwOff,
  TimerOff,
  Undo2,
  Unplug,
  X,
} from 'lucide-preact';
import type { ActionRecord } from '../../lib/model/record';
import { shortTime } from '../../lib/ui/format';
import { rich, t, word } from '../../lib/ui/i18n';
import { Foreign } from '../common/foreign';
import { RuleSummary } from '../rules/rule-summary';

const LOOKS = {
  allowed: [Check, 'good'],
  'allowed-by-rule': [CheckCheck, 'info'],
  refused: [X, 'danger'],
  denied: [Ban, 'danger'],
  parked: [CirclePause, 'warning'],
  expired: [TimerOff, 'neutral'],
  withdrawn: [Undo2, 'neutral'],
  stale: [RefreshCwOff, 'neutral'],
  interrupted: [Unplug, 'neutral'],
} as const;

const wasAlways = ({ outcome, always }: ActionRecord) => outcome === 'allowed' && !!always;

export function OutcomeIcon({ record }: { record: ActionRecord }) {
  const [Icon, tone] = record.blindSpot
    ? [EyeOff, 'warning']
    : LOOKS[wasAlways(record) ? 'allowed-by-rule' : record.outcome];
  return (
    <span class="outcome-icon" data-tone={tone}>
      <Icon />
    </span>
  );
}

export function outcomeWord(record: ActionRecord): string {
  if (record.blindSpot) return t('notHeld');
  return wasAlways(record) ? t('alwaysAllowed') : word('outcome', record.outcome);
}

/** The step in the order of judgement that decided, with its rule. */
export function Because({ record: { because } }: { record: ActionRecord }) {
  const { step, rule, consent, text } = because;
  const told = step === 'floor' || step === 'limit' || step === 'halted';
  return (
    <>
      {word('step', step)}
      {rule && rich('afterColon', <RuleSummary terms={rule} />)}
      {consent && `, ${t('until', shortTime(Date.parse(consent.expires)))}`}
      {told &&
        rich(
          'afterColon',
          <span lang="en">
            <Foreign text={text} />
          </span>,
        )}
    </>
  );
}

/** What a person said, or else what ended the action. */
export function Ending({ record }: { record: ActionRecord }) {
  const { outcome, reason, answer, cause, blindSpot } = record;
  if (blindSpot) return <span class="block muted">{word('blindSpot', blindSpot)}</span>;
  return (
    <>
      {cause && <span class="block muted">{word('cause', cause)}</span>}
      {reason && (
        <span class={outcome === 'refused' ? 'said error' : 'said muted'}>
          {t('reason')}
          {rich('afterColon', <Foreign text={reason} />)}
        </span>
      )}
      {answer && (
        <span class="said">
          {t('answer')}
          {rich('afterColon', <Foreign text={answer} />)}
        </span>
      )}
    </>
  );
}
