import type { Action, ActionOf, Target } from '../model/action';
import type { PermitTerms } from '../model/permit-terms';
import type { RequestCause } from '../model/request';
import type { Value } from '../model/value';
import { visibleText } from '../model/visible-text';
import { type Gist, gistOf, type RequestGist, requestGistOf } from './gist';
import { siteOf } from './site';

const QUOTE_LENGTH = 80;
const LIST_LENGTH = 5;

const CLICKS: Record<ActionOf<'click'>['gesture'], string> = {
  single: 'Click',
  double: 'Double-click',
  triple: 'Triple-click',
  right: 'Right-click',
  middle: 'Middle-click',
  tap: 'Tap',
  hold: 'Press and hold',
};

const CLOSES: Record<ActionOf<'close-tab'>['closes'], string> = {
  tab: 'Close the tab',
  context: 'Close a browser context and its tabs',
  browser: 'Close the browser',
};

const COOKIES: Record<ActionOf<'credentials'>['access'], string> = {
  read: 'Read',
  write: 'Set',
  delete: 'Delete',
};

const WANTS: Record<RequestGist['verb'], string> = {
  delete: 'delete',
  pay: 'pay at',
  change: 'change',
  send: 'send data to',
  message: 'send a message to',
};

const CAUSES: Record<Exclude<RequestCause['by'], 'allowed' | 'tried'>, string> = {
  script: 'The agent ran a script',
  visit: 'The agent opened the page',
  reload: 'The agent reloaded the page',
  hover: 'The agent hovered',
  scroll: 'The agent scrolled',
  key: 'The agent pressed a key',
  retry: 'This may repeat what was not allowed before',
};

const DISAGREEMENTS: Partial<Record<NonNullable<RequestCause['disagrees']>, string>> = {
  'other-site': ', a site that the card did not name',
  again: ', a second time',
  'more-items': ', with more items than the card showed',
  'other-recipients': ', with other recipients than the card showed',
  'other-amount': ', with another amount than the card showed',
};

function cut(text: string, room: number): string {
  const characters = [...text.slice(0, 2 * room + 1)];
  return characters.length > room ? `${characters.slice(0, room).join('')}…` : text;
}

const quote = (text: string) => `“${cut(text, QUOTE_LENGTH)}”`;
/** What an agent says to a person is the whole point of its action, so it gets more room. */
const words = ({ text }: Value) => `“${cut(text, 500)}”`;
const link = (url: string) => cut(url, 200);

function list(items: string[]): string {
  const more = items.length - LIST_LENGTH;
  return items.slice(0, LIST_LENGTH).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function control({ role, name, icon }: Target): string {
  const noun = !role || role === 'generic' ? 'element' : cut(role, 30);
  if (name) return `the ${noun} ${quote(name)}`;
  return icon ? `the ${noun} with the icon ${quote(icon)}` : `an unnamed ${noun}`;
}

function itemsPhrase({ count, noun = 'items', names }: NonNullable<Gist['items']>): string {
  const shown = names.slice(0, LIST_LENGTH).map(quote);
  if (count === 1) return shown[0] ?? '1 item';
  const more = count > shown.length ? ` and ${count - shown.length} more` : '';
  return `${count} ${cut(noun, 30)}${shown.length ? `: ${shown.join(', ')}${more}` : ''}`;
}

function messagePhrase({ to, subject, body, attachments }: NonNullable<Gist['message']>): string {
  const text = subject ?? body;
  const recipients = to.length ? ` to ${list(to.map(quote))}` : '';
  const files = attachments ? ` with ${attachments} attachment${attachments > 1 ? 's' : ''}` : '';
  return `${text ? quote(text.replace(/\s+/g, ' ')) : 'a message'}${recipients}${files}`;
}

const changePhrase = ({ label, was, now }: Gist['changes'][number]) =>
  `${label ? quote(label) : 'a field'} ${was ? `from ${quote(was)} ` : ''}to ${quote(now)}`;

/** Joins a step to what it is about. */
function withGist(step: string, { verb, items, message, changes, question, amount }: Gist): string {
  const about = [message && messagePhrase(message), items && itemsPhrase(items)]
    .filter(Boolean)
    .join(' under ');
  return [
    about ? `${verb ?? `${step} for`} ${about}` : step,
    question && `in answer to ${quote(question)}`,
    changes.length > 0 && `changing ${list(changes.map(changePhrase))}`,
    amount &&
      !about.includes(amount) &&
      !step.includes(amount) &&
      `with the amount ${quote(amount)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function causePhrase({ by, control, unasked }: RequestCause): string {
  if (by !== 'allowed' && by !== 'tried') return CAUSES[by];
  const lead = by === 'tried' ? 'The agent tried' : unasked ? 'The agent used' : 'You allowed';
  return `${lead} ${control ? quote(control) : 'a step'}`;
}

function request(action: ActionOf<'request'>, cause: RequestCause, where: string): string {
  const { verb, path, call } = requestGistOf(action);
  const operation = call ? ` (${quote(call)})` : '';
  const how = (cause.disagrees && DISAGREEMENTS[cause.disagrees]) ?? '';
  const before = withGist(causePhrase(cause), { ...gistOf(action), changes: [] });
  return `${before}. The page now wants to ${WANTS[verb]} ${link(path)}${operation}${where}${how}`;
}

/** The relay proposes a navigation that it denies as its CDP method, whose name alone says little. */
function opening({ name, arguments: { text } }: ActionOf<'tool'>): string {
  if (name !== 'Page.navigate' && name !== 'Target.createTarget') return '';
  // Long arguments are cut, so they may not parse.
  const url = /"url":"((?:[^"\\]|\\.){1,201})/.exec(text)?.[1];
  return url ? ` to open ${link(url)}` : '';
}

const permitPhrase = ({ count, effect, site, items }: PermitTerms) =>
  `${count} × ${effect} on ${site}${items ? `, only for ${list(items.map(quote))}` : ''}`;

function step(action: Action): string {
  switch (action.kind) {
    case 'click': {
      const held = action.modifiers?.length ? ` with ${action.modifiers.join('+')}` : '';
      const time = action.heldMs ? ` for ${(action.heldMs / 1000).toFixed(1)} s` : '';
      return `${CLICKS[action.gesture]} ${control(action.target)}${held}${time}`;
    }
    case 'type':
      return action.text.text
        ? `Type ${quote(action.text.text)} into ${control(action.target)}`
        : `Delete text from ${control(action.target)}`;
    case 'key':
      return `Press ${list(action.keys)} in ${control(action.target)}`;
    case 'select':
      return `Choose ${list(action.chosen.map(quote)) || 'nothing'} in ${control(action.target)}`;
    case 'drag': {
      const from = control(action.target);
      if (action.path === 'returning') return `Drag on ${from} and back to where it began`;
      return `Drag ${from} onto ${control(action.onto)}${action.path ? ' along a curved path' : ''}`;
    }
    case 'submit': {
      const { target, form } = action;
      const subject = target.role === 'form' ? control(target) : `a form with ${control(target)}`;
      return `Submit ${subject}${form.scripted ? '' : ` (${form.method} ${link(form.destination)})`}`;
    }
    case 'upload': {
      const files = list(action.files.map(({ name }) => quote(name))) || 'no file';
      return `Upload ${files} to ${control(action.target)}`;
    }
    case 'close-tab':
      return CLOSES[action.closes];
    case 'dialog':
      return action.type === 'beforeunload'
        ? 'Leave a page that asks to stay'
        : `Accept the dialog ${quote(action.message.text)}`;
    case 'request':
      return `Send ${action.method} ${link(action.url)} from a script`;
    case 'navigate':
      return `Open ${link(action.place.url)}`;
    case 'credentials':
      return `${COOKIES[action.access]} the cookies of ${list(action.sites) || 'every site'}`;
    case 'tool':
      return `Run the tool ${quote(action.name)}${opening(action)}`;
    case 'checkpoint':
      if (action.permit)
        return `Ask for a permit for ${permitPhrase(action.permit)}: ${words(action.text)}`;
      if (action.signIn) return `Ask the user to sign in: ${words(action.text)}`;
      return `Ask for approval: ${words(action.text)}`;
    case 'question':
      return `Ask the user: ${words(action.text)}`;
  }
}

function carriedPhrase({ carries = [] }: Action): string {
  const texts = carries.map(({ text, from }) => `${quote(text.text)} from ${from}`);
  return texts.length ? `, carrying ${list(texts)}` : '';
}

/** One English line that is safe in a terminal. It can quote typed text, so keep it out of pages. */
export function sentenceFor(action: Action): string {
  // Hosts stay in ASCII: in Unicode, a site could choose a name that passes for another's.
  const site = siteOf(action.place);
  const top = siteOf({ origin: action.place.topOrigin ?? '' });
  const on = site && ` on ${site}`;
  const inside = top && top !== site ? ` in a frame of ${top}` : '';
  const carried = carriedPhrase(action);
  if (action.kind === 'navigate') return visibleText(step(action) + carried);
  if (action.kind === 'request' && action.cause)
    return visibleText(request(action, action.cause, on + inside) + carried);
  return visibleText(withGist(step(action), gistOf(action)) + on + inside + carried);
}
