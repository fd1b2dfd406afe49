import type { Action, Place, Target } from '../../model/action';
import type { Stakes } from '../../model/stakes';
import type { Field } from '../../model/value';
import { namedSite } from '../format';
import { counted, locale, rich, roleWord, t, word } from '../i18n';
import { permitWords } from './permit';
import { afterColon, glance, joined, type Phrase, shortened, siteName } from './phrase';
import { requestDeed } from './request';

const NAMED_IN_A_SENTENCE = 3;

const named = ({ name, role, icon }: Target): Phrase => {
  if (name) return glance(name);
  if (icon) return rich('iconControl', glance(icon));
  return rich('unnamedControl', { foreign: shortened(roleWord(role)) });
};

const pathOf = (url: string): Phrase => ({
  foreign: shortened(url.replace(/^\w+:\/\/[^/]*/, '')),
  look: 'address',
});

function deed(action: Action): Phrase {
  switch (action.kind) {
    case 'click':
      return rich(`doClick_${action.gesture}`, named(action.target));
    case 'type':
      if (action.text.text) return rich('doType', named(action.target));
      return rich('doErase', named(action.target));
    case 'key':
      return rich('doKey', glance(action.keys.join(', ')), named(action.target));
    case 'select':
      if (action.chosen.length === 0) return rich('doUnselect', named(action.target));
      return rich('doSelect', glance(action.chosen.join(', ')), named(action.target));
    case 'drag':
      return rich('doDrag', named(action.target), named(action.onto));
    case 'submit':
      if (!action.target.name) return t('doSubmit');
      return rich(
        action.target.role === 'form' ? 'doSubmitNamed' : 'doSubmitWith',
        named(action.target),
      );
    case 'upload': {
      const [only, ...more] = action.files;
      const files = counted('files', action.files.length);
      return rich('doUpload', only && more.length === 0 ? glance(only.name) : files);
    }
    case 'close-tab':
      return word('doClose', action.closes);
    case 'dialog':
      return word('doDialog', action.type);
    case 'request':
      return requestDeed(action);
    case 'navigate':
      return rich('doOpen', pathOf(action.place.url));
    case 'credentials':
      return word('doCookies', action.access);
    case 'tool':
      return rich('doTool', glance(action.name));
    case 'checkpoint':
      if (action.signIn) return t('doSignIn');
      return t(action.permit ? 'doPermit' : 'doCheckpoint');
    case 'question':
      return t('doQuestion');
  }
}

export function onSite(place: Place): Phrase {
  const site = namedSite(place);
  return site && rich('onSite', siteName(site));
}

/** What will happen, and where. */
export const headline = (action: Action): Phrase =>
  joined([deed(action), onSite(action.place)], ' ');

/** Such as "3 messages". */
export const itemCount = ({ count, noun }: NonNullable<Stakes['items']>): Phrase =>
  noun
    ? [`${count.toLocaleString(locale())} `, { foreign: shortened(noun) }]
    : counted('items', count);

function firstOf(texts: string[], total = texts.length): Phrase {
  const shown = texts.slice(0, NAMED_IN_A_SENTENCE);
  const more = total - shown.length;
  return (
    shown.length > 0 && [
      joined(shown.map(glance), ', '),
      more > 0 && ` ${counted('andMore', more)}`,
    ]
  );
}

function changesIn(fields: Field[]): Phrase {
  const changes = fields.flatMap(({ label, name, was, option, value }): Phrase[] => {
    if (!was?.text) return [];
    const field = label || name;
    return [[field && [glance(field), ' '], glance(was.text), ' → ', glance(option ?? value.text)]];
  });
  return [changes[0], changes.length > 1 && ` ${counted('andMore', changes.length - 1)}`];
}

function gist(action: Action): Phrase {
  if (action.kind === 'checkpoint' && action.permit) return permitWords(action.permit);
  if (action.kind === 'checkpoint' || action.kind === 'question') return glance(action.text.text);
  const { items, message, question, amount, fields: ofEditor = [] } = action.stakes ?? {};
  const fields = action.kind === 'submit' ? action.fields : ofEditor;
  const recipients = firstOf(message?.recipients.map(({ value }) => value.text) ?? []);
  return joined(
    [
      amount && glance(amount),
      items && items.count > 1 && itemCount(items),
      items &&
        firstOf(
          items.names.map(({ text }) => text),
          items.count,
        ),
      message?.subject?.text && glance(message.subject.text),
      recipients && rich('toRecipients', recipients),
      question && glance(question),
      !message && fields.some(({ was }) => was?.text) && changesIn(fields),
    ],
    ', ',
  );
}

/** The headline with the stakes in brief, for a list. */
export function sentence(action: Action): Phrase {
  const control = action.kind === 'request' && action.cause?.control;
  return [
    headline(action),
    control && [', ', rich('afterControl', glance(control))],
    action.carries?.[0] && [', ', rich('withTextFrom', siteName(action.carries[0].from))],
    afterColon(gist(action)),
  ];
}
