import { Bot } from 'lucide-preact';
import type { ComponentChild } from 'preact';
import type { Action, Place, Target } from '../../lib/model/action';
import type { Value } from '../../lib/model/value';
import { type MessageKey, t, word } from '../../lib/ui/i18n';
import { Control, ExactList, ExactText, ExactValue, Fact, FileLine } from './facts';
import { FormFields } from './form-fields';

/** A row with no content is left out. */
type Row = [label: MessageKey, content: ComponentChild];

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

function valueRows(action: Action): Row[] {
  switch (action.kind) {
    case 'click':
      return [['factModifiers', text(action.modifiers?.join('+'))]];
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
      return [['factText', value(action.text)]];
    case 'submit': {
      const { method, destination, scripted } = action.form;
      const note = scripted && <small class="value-note">{t('scriptedForm')}</small>;
      return [
        ['factVia', action.via !== 'button' && word('via', action.via)],
        ['factDestination', [text(`${method} ${destination}`), note]],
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
    case 'request':
      return [
        ['factDestination', text(`${action.method} ${action.url}`)],
        ['factBody', value(action.body)],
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

function Rows({ rows }: { rows: Row[] }) {
  return (
    <dl>
      {rows.map(
        ([label, content], index) =>
          content && (
            <Fact key={index} label={t(label)}>
              {content}
            </Fact>
          ),
      )}
    </dl>
  );
}

/** The exact values of an action, the same on its card and in its record. */
export function Values({ action, withAddress = true }: { action: Action; withAddress?: boolean }) {
  if (action.kind === 'checkpoint' || action.kind === 'question') {
    return (
      <figure class="agent-words">
        <figcaption class="caption row">
          <Bot />
          {t('agentWords')}
        </figcaption>
        <blockquote>
          <ExactValue value={action.text} />
        </blockquote>
      </figure>
    );
  }
  const { place } = action;
  const link = 'target' in action ? [linkRow(action.target)] : [];
  // Labels and the address come last: a site could make them long enough to hide the values.
  return (
    <div>
      <Rows rows={[...frameRows(place), ...link, ...valueRows(action)]} />
      {action.kind === 'submit' && <FormFields fields={action.fields} />}
      <Rows
        rows={[
          ...targetRows(action),
          [place.topOrigin ? 'factFrameAddress' : 'factPage', withAddress && text(place.url)],
        ]}
      />
    </div>
  );
}
