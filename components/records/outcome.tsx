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
import { type ActionRecord, wasNotHeld } from '../../lib/model/record';
import { shownSite } from '../../lib/policy/site';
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
  const [Icon, tone] = wasNotHeld(record)
    ? [EyeOff, 'warning']
    : LOOKS[wasAlways(record) ? 'allowed-by-rule' : record.outcome];
  return (
    <span class="outcome-icon" data-tone={tone}>
      <Icon />
    </span>
  );
}

export function outcomeWord(record: ActionRecord): string {
  if (wasNotHeld(record)) return t('notHeld');
  return wasAlways(record) ? t('alwaysAllowed') : word('outcome', record.outcome);
}

function particulars({ step, rule, consent, blockedSite, text }: ActionRecord['because']) {
  if (rule) return <RuleSummary terms={rule} />;
  if (consent) return t('until', shortTime(Date.parse(consent.expires)));
  if (blockedSite) return rich('isBlocked', <Foreign text={shownSite(blockedSite)} />);
  if (step !== 'floor' && step !== 'limit') return undefined;
  // These are recorded only in the words that the agent was told.
  return (
    <span lang="en">
      <Foreign text={text} />
    </span>
  );
}

/** The step in the order of judgement that decided, with its rule. */
export function Because({ record }: { record: ActionRecord }) {
  const { because, halt } = record;
  if (because.step === 'halted' && halt) return word('halt', halt);
  const detail = particulars(because);
  return (
    <>
      {word('step', because.step)}
      {detail && rich('afterColon', detail)}
    </>
  );
}

/** What a person said, or else what ended the action. */
export function Ending({ record }: { record: ActionRecord }) {
  const { outcome, reason, answer, cause, blindSpot } = record;
  return (
    <>
      {blindSpot && <span class="block muted">{word('blindSpot', blindSpot)}</span>}
      {cause && !wasNotHeld(record) && <span class="block muted">{word('cause', cause)}</span>}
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
