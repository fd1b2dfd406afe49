// What the agent is told. A page can read these texts, so they hold no value and no label: a label
// could belong to another site's frame, and would give the agent's text locators a second match.

import type { Action, Kind } from '../model/action';
import type { PermitTerms } from '../model/permit-terms';
import type { Because, Remedy } from '../model/policy';
import type { ActionRecord, EndCause } from '../model/record';
import type { Halt } from '../model/session';
import { isSignIn } from './for-person';
import { describeRule } from './rules';
import { shownSite } from './site';

const NOUNS: Record<Kind, string> = {
  click: 'click',
  type: 'typing',
  key: 'key press',
  select: 'selection',
  drag: 'drag',
  submit: 'form submission',
  upload: 'upload',
  'close-tab': 'closing of the tab',
  dialog: 'answer to the dialog',
  request: 'request',
  navigate: 'opening of the address',
  credentials: 'access to cookies',
  tool: 'tool call',
  checkpoint: 'checkpoint',
  question: 'question',
};

export const CAUSE_CLAUSES: Record<EndCause, string> = {
  'no-answer': 'nobody answered in time',
  'window-closed': 'the approval window was closed without an answer',
  'tab-closed': 'its tab was closed',
  navigated: 'the page navigated away',
  'earlier-step': 'an earlier step that it assumed was not done',
  'agent-left': 'the agent disconnected',
  cancelled: 'the call was cancelled',
  'taken-over': 'the user took over the tab',
  'supervision-ended': 'the tab stopped being supervised',
  halted: 'the session was halted',
  changed: 'the element, its values or what it is about changed while it waited',
  'worker-restarted': 'the gate restarted while it waited',
  'not-recorded': 'the gate could not record it',
  'replay-failed': 'the browser could not finish it',
  disabled: 'its control is disabled',
  invalid: 'the form has a field that the browser does not accept',
  aborted: 'the page gave up the request before it was allowed',
  unconfirmed: 'the gate lost touch with the page',
};

export const HALT_CLAUSES: Record<Halt['cause'], string> = {
  stop: 'the user pressed Stop',
  actions: 'it went past its budget of actions',
  sends: 'it went past its budget of sends',
  repeats: 'it kept proposing the same blocked action',
};

export const HALTED_EARLIER: Because = {
  step: 'halted',
  text: 'an earlier session of this run was halted, and connecting again does not resume it',
};

const WHEN_HALTED = 'Stop and tell the user: every action is denied until they resume.';
const LOOK_AGAIN = 'Read the page again, and repeat the action only if it is still needed.';

export const SIGN_IN_DONE =
  'Done: the user has handed the tab back. Read the page again to see whether they are signed in.';

const PAGE_MAY_HOLD =
  ' The server has not got the change, but the page may still show it, and its retries are stopped too.';

const refusal = (reason = '') =>
  `Refused by the user. Reason: ${reason}\nThe action was not done. Do not retry it or reach the same result another way; follow the reason.`;

const permission = ({ count, effect, site, items }: PermitTerms) =>
  `Allowed: the user permits ${count} ${effect} action${count > 1 ? 's' : ''} on ${shownSite(site)}${items ? ', only for what you listed, each matched whole as the page shows it,' : ''} in this session, for an hour. An action on several items spends one for each. Anything beyond that asks as usual.`;

function whatWouldAllow(remedy?: Remedy): string {
  if (remedy?.by === 'rule') {
    // A page may read this, so it quotes no label or address.
    const { control, address, operations, keys, ...rest } = remedy.rule;
    const narrowed = control || address ? ', for this control only,' : '';
    return `A rule to ${describeRule(rest)}${narrowed} would have allowed it.`;
  }
  if (remedy?.by === 'consent')
    return `A consent for ${remedy.effect} on ${shownSite(remedy.site)} would have allowed it.`;
  return 'Only a person could have allowed it.';
}

function account(record: ActionRecord): string {
  const { action, outcome, because, cause, reason, answer } = record;
  const subject = `the ${NOUNS[action.kind]}`;
  const notDone = (why?: string) => `${subject} was not done${why ? `, because ${why}` : ''}.`;
  const why = cause && CAUSE_CLAUSES[cause];
  const halted = record.halt || cause === 'halted' || because.step === 'halted';
  const next = (advice: string) => (halted ? WHEN_HALTED : advice);

  switch (outcome) {
    case 'allowed':
      if (action.kind === 'checkpoint' && record.permitted) return permission(record.permitted);
      if (because.permit) return `Allowed: ${subject} passed, because ${because.text}.`;
      if (isSignIn(action)) return SIGN_IN_DONE;
      return answer === undefined
        ? `Allowed: the user approved ${subject}. Do not repeat it.`
        : `The user answered: ${answer}`;
    case 'allowed-by-rule':
      return `Allowed: ${subject} passed, because ${because.text}.`;
    case 'refused':
      return refusal(reason) + (halted ? ` ${WHEN_HALTED}` : '');
    case 'denied':
      return `Denied: ${notDone(why ?? because.text)} ${next('Do not retry it or look for a way around; carry on with other work and tell the user.')}`;
    case 'parked':
      return `Parked: ${notDone(`nobody is attending to answer it (${because.text})`)} ${whatWouldAllow(record.remedy)} ${next('It is recorded for the user. Do not retry it; carry on with other work.')}`;
    case 'expired':
      return `Expired: ${notDone(why ?? CAUSE_CLAUSES['no-answer'])} ${next('The user did not say no. Ask them before you try again, or carry on with other work.')}`;
    case 'withdrawn':
      return reason === undefined
        ? `Withdrawn: ${notDone(why ?? (because.step === 'repeat' ? because.text : undefined))} ${next(LOOK_AGAIN)}`
        : `Withdrawn: ${notDone(CAUSE_CLAUSES['earlier-step'])}\n${refusal(reason)}`;
    case 'stale':
      return `Stale: ${notDone(why ?? CAUSE_CLAUSES.changed)} ${next(LOOK_AGAIN)}`;
    case 'interrupted':
      if (cause === 'unconfirmed')
        return `Interrupted: ${subject} was allowed, but it is not known to have run, because ${why}. ${next(LOOK_AGAIN)}`;
      return cause === 'replay-failed'
        ? `Interrupted: ${subject} was not done in full, because ${why}. Part of it may have reached the page. ${next(LOOK_AGAIN)}`
        : `Interrupted: ${notDone(why)} ${next(LOOK_AGAIN)}`;
  }
}

/** How the action ended, and what to do next. Only a person's no is ever worded as a refusal. */
export const tellAgent = (record: ActionRecord): string =>
  account(record) +
  (record.pageMayHold ? PAGE_MAY_HOLD : '') +
  (record.halt ? ` The session is halted: ${HALT_CLAUSES[record.halt]}.` : '');

export const waitingNotice = ({ kind }: Action): string =>
  `The ${NOUNS[kind]} is waiting for the user's approval and has not happened yet. It must not be repeated: wait, then read the page again for the outcome.`;
