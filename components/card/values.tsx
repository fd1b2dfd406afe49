import { Bot } from 'lucide-preact';
import type { Action, ActionOf, Kind, Place, Target } from '../../lib/model/action';
import type { Value } from '../../lib/model/value';
import { arrangeForm } from '../../lib/ui/arrange-fields';
import { hostOf, namedSite, seconds } from '../../lib/ui/format';
import { type MessageKey, t, word } from '../../lib/ui/i18n';
import '../styles/values.css';
import { CarriedText } from './carried';
import { Control, ExactList, ExactText, ExactValue, FileLine, type Row, Rows } from './facts';
import { Fields } from './fields';
import { PermitReach } from './permit-reach';
import { RequestBody } from './request-body';
import { StakesOf } from './stakes';

const text = (shown?: string) => shown && <ExactText text={shown} />;
const value = (shown?: Value) => shown && <ExactValue value={shown} />;

const linkRow = ({ linkMethod, href }: Target): Row => [
  'factLink',
  text([linkMethod, href].filter(Boolean).join(' ')),
];

const controlRows = (label: MessageKey, target: Target): Row[] => [
  [label, <Control key="control" target={target} />],
  ['factDialog', text(target.dialog)],
];

function targetRows(action: Action): Row[] {
  if (!('target' in action)) return [];
  const { kind, target } = action;
  if (kind === 'drag')
    return [
      ...controlRows('factDragged', target),
      ...controlRows('factOnto', action.onto),
      linkRow(action.onto),
    ];
  const isField = kind === 'type' || kind === 'select' || kind === 'upload';
  return controlRows(isField ? 'factField' : 'factControl', target);
}

function turning({ gesture, target: { role, checked } }: ActionOf<'click'>) {
  const toggles = /checkbox|switch/.test(role) && (gesture === 'single' || gesture === 'tap');
  return toggles && checked !== undefined && <strong>{t(checked ? 'turnsOff' : 'turnsOn')}</strong>;
}

function valueRows(action: Action): Row[] {
  switch (action.kind) {
    case 'click':
      return [
        ['factTurns', turning(action)],
        ['factModifiers', text(action.modifiers?.join('+'))],
        ['factHeld', action.heldMs && seconds(action.heldMs)],
      ];
    case 'type':
      return [
        ['factText', value(action.text)],
        ['factReplaces', value(action.replaces)],
        ['factResult', value(action.result)],
      ];
    case 'key':
      return [['factKeys', <ExactList key="keys" items={action.keys} />]];
    case 'select':
      return [
        ['factChosen', <ExactList key="chosen" items={action.chosen} />],
        ['factReplaces', <ExactList key="replaces" items={action.replaces} />],
      ];
    case 'drag':
      return [
        ['factText', value(action.text)],
        ['factPath', action.path && word('path', action.path)],
      ];
    case 'submit': {
      const { method, destination, scripted } = action.form;
      return [
        ['factVia', action.via !== 'button' && word('via', action.via)],
        ['factDestination', scripted ? t('scriptedForm') : text(`${method} ${destination}`)],
      ];
    }
    case 'upload':
      return [
        ['factFiles', action.files.map((file, index) => <FileLine key={index} file={file} />)],
      ];
    case 'close-tab':
      return [['factTitle', text(action.place.title)]];
    case 'dialog':
      return [
        ['factMessage', value(action.message)],
        ['answer', value(action.answer)],
      ];
    case 'credentials':
      return [
        ['factSites', text(action.sites.join('\n')) || t('everySite')],
        ['factCookies', text(action.names.join('\n')) || t('everyCookie')],
      ];
    case 'tool':
      return [
        ['factTool', text(action.name)],
        ['factArguments', value(action.arguments)],
      ];
    case 'navigate':
      return [['factOpenedBy', word('openedBy', action.by)]];
    case 'request':
    case 'checkpoint':
    case 'question':
      return [];
  }
}

function frameRows({ origin, topOrigin }: Place): Row[] {
  if (!topOrigin) return [];
  return [
    ['factFrame', origin === 'null' ? t('sandboxedFrame') : text(origin)],
    ['factEmbeddedIn', text(topOrigin)],
  ];
}

/** What is entered is the point of these. Of the others, the stakes are. */
const ENTERING: Kind[] = ['type', 'select', 'upload'];

const leavesSite = (action: Action) =>
  action.kind === 'submit' && hostOf(action.form.destination) !== namedSite(action.place);

function AgentWords({ text, caption }: { text: Value; caption: string }) {
  return (
    <figure class="agent-words">
      <figcaption class="caption row">
        <Bot />
        {caption}
      </figcaption>
      <blockquote>
        <ExactValue value={text} />
      </blockquote>
    </figure>
  );
}

interface Props {
  action: Action;
  /** False for what a neighbouring step of the same card shows already. */
  withAddress?: boolean;
  withStakes?: boolean;
  /** It is one of several on a card. */
  brief?: boolean;
}

/** The stakes and exact values of an action, the same on its card and in its record. */
export function Values({ action, withAddress = true, withStakes = true, brief }: Props) {
  // Our words come first: a long purpose could push them out of view.
  if (action.kind === 'checkpoint' && action.permit)
    return (
      <div class="values">
        <PermitReach terms={action.permit} />
        <AgentWords text={action.text} caption={t('agentPurpose')} />
      </div>
    );
  if (action.kind === 'checkpoint' || action.kind === 'question')
    return <AgentWords text={action.text} caption={t('agentWords')} />;
  const { place } = action;
  const own = [...('target' in action ? [linkRow(action.target)] : []), ...valueRows(action)];
  const [above, below] =
    ENTERING.includes(action.kind) || leavesSite(action) ? [own, []] : [[], own];
  // Labels and the address come last: a site could make them long enough to hide the values.
  return (
    <div class="values">
      <CarriedText action={action} />
      <Rows rows={[...frameRows(place), ...above]} />
      {withStakes && <StakesOf action={action} />}
      {action.kind === 'submit' && (
        <Fields of={arrangeForm(action.fields, action.stakes?.message)} />
      )}
      {action.kind === 'request' && <RequestBody request={action} brief={brief} />}
      <Rows
        rows={[
          ...below,
          ...targetRows(action),
          [place.topOrigin ? 'factFrameAddress' : 'factPage', withAddress && text(place.url)],
        ]}
      />
    </div>
  );
}
