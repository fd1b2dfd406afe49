import { statusOf } from '../../model/parked-decision';
import { type ActionRecord, isVisit, wasAllowed, wasNotHeld } from '../../model/record';
import { shownSite } from '../../policy/site';
import { agentName, shortTime } from '../format';
import { rich, speaksEnglish, t, word } from '../i18n';
import { sentence } from './action';
import { permitWords } from './permit';
import { afterColon, joined, type Phrase, plainText } from './phrase';
import { ruleSummary } from './rule-summary';
import { shortfall } from './shortfall';

export const wasTried = ({ outcome, because }: ActionRecord): boolean =>
  wasAllowed(outcome) && !!because.tried;

export function outcomeWord(record: ActionRecord): string {
  const { outcome, always, allowedAs } = record;
  if (wasNotHeld(record)) return t('notHeld');
  if (isVisit(record)) return t('visited');
  if (wasTried(record)) return t('tried');
  if (allowedAs) return `${shortfall(record)} · ${word('outcome', outcome)}`;
  return outcome === 'allowed' && always ? t('alwaysAllowed') : word('outcome', outcome);
}

function particulars(because: ActionRecord['because']): Phrase {
  const { step, rule, consent, permit, blockedSite, text } = because;
  if (permit)
    return permit.exact ? t('permitExact') : t('permitSpent', `${permit.spent}`, `${permit.left}`);
  if (rule) return ruleSummary(rule);
  if (consent) return t('until', shortTime(Date.parse(consent.expires)));
  if (blockedSite) return rich('isBlocked', { foreign: shownSite(blockedSite) });
  if (step !== 'floor' && step !== 'limit') return undefined;
  // The particular case is recorded only in the English that the agent was told.
  const meaning = speaksEnglish() ? { foreign: text } : word('stepMeaning', step);
  return [meaning, step === 'limit' && `. ${t('limitAdvice')}`];
}

/** The step in the order of judgement that decided, with its rule. */
export function judgement({ because, halt }: ActionRecord): Phrase {
  if (because.step === 'halted' && halt) return word('halt', halt);
  if (because.tried) return t('triedBecause');
  if (because.confirms) return t('confirmsBecause');
  return [word('step', because.step), afterColon(particulars(because))];
}

/** What the person wrote, at the time or later in the Inbox. */
export const personsWords = ({ reason, answer, decision }: ActionRecord) => ({
  reason: decision?.type === 'refuse' ? decision.reason : reason,
  answer: decision?.type === 'answer' ? decision.answer : answer,
});

/** What ended the action, where no person's words say. */
export const circumstances = (record: ActionRecord): string[] =>
  [
    record.blindSpot && word('blindSpot', record.blindSpot),
    record.cause && !wasNotHeld(record) && word('cause', record.cause),
    record.pageMayHold && t('pageMayHold'),
    record.permitted && plainText(rich('permitGranted', permitWords(record.permitted))),
    record.decision && word('status', statusOf(record.decision, Date.now())),
  ].filter((line) => typeof line === 'string');

/** All that a list can show of a record. */
export const wordsOf = (record: ActionRecord): string =>
  plainText(
    joined(
      [
        sentence(record.action),
        ...circumstances(record),
        outcomeWord(record),
        agentName(record.session),
        judgement(record),
      ],
      '\n',
    ),
  );
