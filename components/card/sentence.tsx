import type { ComponentChild } from 'preact';
import type { Action, Target } from '../../lib/model/action';
import { hostOf, namedSite } from '../../lib/ui/format';
import { counted, rich, roleWord, t, word } from '../../lib/ui/i18n';
import { Foreign, Quoted } from '../common/foreign';

/** A sentence is for a glance. The whole text stands in the values below it. */
const GLANCE = 60;

function glance(text: string) {
  const start = [...text.slice(0, GLANCE * 2 + 1)];
  return <Quoted text={start.length > GLANCE ? `${start.slice(0, GLANCE).join('')}…` : text} />;
}

const named = ({ name, role }: Target) =>
  name ? glance(name) : rich('unnamedControl', <Foreign text={roleWord(role).slice(0, GLANCE)} />);

function deed(action: Action): ComponentChild {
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
      return rich(
        'doRequest',
        <Foreign text={action.method.slice(0, GLANCE)} />,
        <Foreign class="site" text={hostOf(action.url)} />,
      );
    case 'credentials':
      return word('doCookies', action.access);
    case 'tool':
      return rich('doTool', glance(action.name));
    case 'checkpoint':
      return t('doCheckpoint');
    case 'question':
      return t('doQuestion');
  }
}

/** What will happen, and where. */
export function Sentence({ action }: { action: Action }) {
  const site = namedSite(action.place);
  const where = action.kind === 'request' ? 'fromSite' : 'onSite';
  return (
    <>
      {deed(action)}
      {site && [' ', rich(where, <Foreign class="site" text={site} />)]}
    </>
  );
}
