import { Bug, Hand, Shield, ShieldCheck, ShieldOff } from 'lucide-preact';
import type { TabStatus, UiRequest } from '../../lib/model/ui-messages';
import { hostOf } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { Button } from '../common/button';
import { Foreign } from '../common/foreign';

interface Props {
  tab: TabStatus;
  onRequest(request: UiRequest): void;
}

function statusOf({ supervisedBy, takenOver, outOfReach, debugged }: TabStatus) {
  if (outOfReach) return { icon: ShieldOff, text: t('outOfReach') };
  if (takenOver) return { icon: Hand, tone: 'info', text: t('takenOver') };
  if (supervisedBy)
    return { icon: ShieldCheck, tone: 'good', text: word('supervisedBy', supervisedBy) };
  if (debugged) return { icon: Bug, tone: 'warning', text: t('debugged') };
  return { icon: Shield, text: t('notSupervised') };
}

function Buttons({ tab: { tabId, supervisedBy, takenOver, inGroup }, onRequest }: Props) {
  const supervise = (reach: 'tab' | 'group' | 'window', on: boolean) => (
    <Button
      key={`${reach}/${on}`}
      onClick={() => onRequest({ type: 'supervise', tabId, reach, on })}
    >
      {word(on ? 'supervise' : 'release', reach)}
    </Button>
  );
  return (
    <div class="row wrap tight">
      {(supervisedBy || takenOver) && (
        <Button icon={Hand} onClick={() => onRequest({ type: 'take-over', tabId, on: !takenOver })}>
          {t(takenOver ? 'handBack' : 'takeOver')}
        </Button>
      )}
      {!supervisedBy && [
        supervise('tab', true),
        inGroup && supervise('group', true),
        supervise('window', true),
      ]}
      {supervisedBy &&
        supervisedBy !== 'webdriver' &&
        supervise(supervisedBy === 'opener' ? 'tab' : supervisedBy, false)}
    </div>
  );
}

export function TabControls({ tab, onRequest }: Props) {
  const { icon: Icon, tone, text } = statusOf(tab);
  return (
    <fieldset class="tab" data-tab={tab.tabId}>
      <legend class="clipped" title={tab.url}>
        <Foreign text={tab.title || tab.url} />{' '}
        <small class="muted">
          <Foreign text={hostOf(tab.url)} />
        </small>
      </legend>
      <small class="value-note" data-tone={tone}>
        <Icon />
        {text}
      </small>
      {!tab.outOfReach && <Buttons tab={tab} onRequest={onRequest} />}
    </fieldset>
  );
}
