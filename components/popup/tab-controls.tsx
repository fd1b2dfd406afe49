import {
  Bug,
  Check,
  Eye,
  EyeOff,
  Hand,
  type LucideIcon,
  Shield,
  ShieldAlert,
  ShieldCheck,
  ShieldOff,
} from 'lucide-preact';
import type { TabStatus, UiRequest } from '../../lib/model/ui-messages';
import { agentName, hostOf } from '../../lib/ui/format';
import { rich, t, word } from '../../lib/ui/i18n';
import { type Phrase, quoted } from '../../lib/ui/wording/phrase';
import { Button } from '../common/button';
import { Foreign } from '../common/foreign';
import { Words } from '../common/words';

interface Props {
  tab: TabStatus;
  relayed: boolean;
  onRequest(request: UiRequest): void;
}

interface Status {
  icon: LucideIcon;
  tone?: 'good' | 'info' | 'warning';
  words: Phrase;
}

function statusOf({
  supervisedBy,
  drivenBy,
  takenOver,
  takenFromRelay,
  agents,
  notEntered,
  outOfReach,
  debugged,
}: TabStatus): Status {
  if (takenFromRelay) return { icon: Hand, tone: 'info', words: t('takenFromRelay') };
  if (takenOver) return { icon: Hand, tone: 'info', words: t('takenOver') };
  if (drivenBy)
    return {
      icon: ShieldCheck,
      tone: 'good',
      words: rich('drivenBy', quoted(agentName(drivenBy))),
    };
  const seer = agents?.find(({ sees }) => sees);
  if (seer) return { icon: Eye, tone: 'good', words: rich('sharedWith', quoted(agentName(seer))) };
  if (notEntered) return { icon: ShieldAlert, tone: 'warning', words: t('notEntered') };
  if (outOfReach)
    return { icon: ShieldOff, words: t(supervisedBy ? 'outOfReachSupervised' : 'outOfReach') };
  if (supervisedBy)
    return { icon: ShieldCheck, tone: 'good', words: word('supervisedBy', supervisedBy) };
  if (debugged) return { icon: Bug, tone: 'warning', words: t('debugged') };
  if (agents) return { icon: EyeOff, words: t('notShared') };
  return { icon: Shield, words: t('notSupervised') };
}

function StatusLine({ icon: Icon, tone, words }: Status) {
  return (
    <small class="value-note" data-tone={tone}>
      <Icon />
      <span>
        <Words of={words} />
      </span>
    </small>
  );
}

function Buttons({ tab, relayed, onRequest }: Props) {
  const {
    tabId,
    supervisedBy,
    takenOver,
    takenFromRelay,
    drivenBy,
    inGroup,
    agents,
    requestsBlocked,
  } = tab;
  const takeOver = (on: boolean) => () => onRequest({ type: 'take-over', tabId, on });
  if (takenFromRelay)
    return (
      <div class="row">
        <Button look="primary" icon={Check} onClick={takeOver(false)}>
          {t('done')}
        </Button>
      </div>
    );
  const isInSight = agents?.some(({ sees }) => sees) ?? relayed;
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
      {agents?.map(
        ({ id, agent, sees }) =>
          (sees || !tab.outOfReach) && (
            <Button
              key={id}
              icon={sees ? EyeOff : Eye}
              onClick={() => onRequest({ type: 'share', tabId, agent: id, on: !sees })}
            >
              {t(sees ? 'stopSharingWith' : 'shareWith', agentName({ agent }))}
            </Button>
          ),
      )}
      {(supervisedBy || takenOver || isInSight) && (
        <Button icon={Hand} onClick={takeOver(!takenOver)}>
          {t(takenOver ? 'handBack' : 'takeOver')}
        </Button>
      )}
      {!supervisedBy &&
        !drivenBy && [
          supervise('tab', true),
          inGroup && supervise('group', true),
          supervise('window', true),
        ]}
      {supervisedBy &&
        supervisedBy !== 'webdriver' &&
        supervise(supervisedBy === 'opener' ? 'tab' : supervisedBy, false)}
      {requestsBlocked && (
        <Button onClick={() => onRequest({ type: 'hold-requests', tabId })}>
          {t('holdRequests')}
        </Button>
      )}
    </div>
  );
}

export function TabControls(props: Props) {
  const { tab } = props;
  return (
    <fieldset class="tab" data-tab={tab.tabId}>
      <legend class="clipped" title={tab.url}>
        <Foreign text={tab.title || tab.url} />{' '}
        <small class="muted">
          <Foreign text={hostOf(tab.url)} />
        </small>
      </legend>
      <StatusLine {...statusOf(tab)} />
      {tab.requestsBlocked && (
        <StatusLine
          icon={ShieldAlert}
          tone="warning"
          words={word('requestsBlocked', tab.requestsBlocked)}
        />
      )}
      {tab.keepsUnsent && <StatusLine icon={ShieldAlert} tone="warning" words={t('keepsUnsent')} />}
      <Buttons {...props} />
    </fieldset>
  );
}
