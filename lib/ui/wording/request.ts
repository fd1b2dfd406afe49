import type { ActionOf } from '../../model/action';
import type { RequestCause, SOCKET_MESSAGE } from '../../model/request';
import { callOf } from '../../policy/requests/call';
import { namedSite } from '../format';
import { counted, rich, t, word } from '../i18n';
import { glance, type Phrase, shortened } from './phrase';

type Request = ActionOf<'request'>;

const AIMS = new Map<string, 'delete' | 'change' | 'post' | 'load' | 'socket'>([
  ['DELETE', 'delete'],
  ['PUT', 'change'],
  ['PATCH', 'change'],
  ['POST', 'post'],
  ['GET', 'load'],
  ['WEBSOCKET' satisfies typeof SOCKET_MESSAGE, 'socket'],
]);

/** The path alone on the page's own site. Another site is named whole, however long its name. */
function addressOf({ url, place }: Request): Phrase {
  const parsed = URL.parse(url);
  const host = parsed && parsed.host !== namedSite(place) ? parsed.host : '';
  return { foreign: host + shortened(parsed?.pathname ?? url), look: 'address' };
}

/** The form of words that fits, and what goes in its slots. */
function aimOf(request: Request) {
  const { method, call } = callOf(request);
  const aim = AIMS.get(method.toUpperCase());
  const address = addressOf(request);
  if (call && aim !== 'delete') return ['operation', glance(call), address] as const;
  return aim
    ? ([aim, address] as const)
    : (['method', { foreign: shortened(method) }, address] as const);
}

/** Such as "Delete /notes/12". */
export function requestDeed(request: Request): Phrase {
  const [aim, ...parts] = aimOf(request);
  return rich(`doRequest_${aim}`, ...parts);
}

function causeSentence({ by, control, unasked }: RequestCause): Phrase {
  if (by !== 'allowed' && by !== 'tried') return word('followed', by);
  return rich(`followed_${unasked ? 'unasked' : by}`, control ? glance(control) : t('unnamedStep'));
}

/** The headline of a card: what came before, and what the page wants now. */
export function requestStory(first: Request, count: number): Phrase {
  const [aim, ...parts] = aimOf(first);
  const wanted = count > 1 ? counted('wantsRequests', count) : rich(`wants_${aim}`, ...parts);
  if (!first.cause) return rich('pageWants', wanted);
  return [causeSentence(first.cause), ' ', rich('pageNowWants', wanted)];
}
