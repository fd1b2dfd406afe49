import {
  Ban,
  Check,
  CheckCheck,
  CirclePause,
  EyeOff,
  FlaskConical,
  RefreshCwOff,
  TimerOff,
  TriangleAlert,
  Undo2,
  Unplug,
  X,
} from 'lucide-preact';
import { type ActionRecord, wasNotHeld } from '../../lib/model/record';
import { rich, t } from '../../lib/ui/i18n';
import { circumstances, personsWords, wasTried } from '../../lib/ui/wording/record';
import { Foreign } from '../common/foreign';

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

function lookOf(record: ActionRecord) {
  if (wasNotHeld(record)) return [EyeOff, 'warning'] as const;
  if (wasTried(record)) return [FlaskConical, 'neutral'] as const;
  if (record.allowedAs) return [TriangleAlert, 'warning'] as const;
  return LOOKS[record.outcome === 'allowed' && record.always ? 'allowed-by-rule' : record.outcome];
}

export function OutcomeIcon({ record }: { record: ActionRecord }) {
  const [Icon, tone] = lookOf(record);
  return (
    <span class="outcome-icon" data-tone={tone}>
      <Icon />
    </span>
  );
}

/** What a person said, or else what ended the action. */
export function Ending({ record }: { record: ActionRecord }) {
  const { reason, answer } = personsWords(record);
  return (
    <>
      {circumstances(record).map((line) => (
        <span key={line} class="block muted">
          {line}
        </span>
      ))}
      {reason && (
        <span class={record.outcome === 'refused' || record.decision ? 'said error' : 'said muted'}>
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
