import { OctagonX, Play } from 'lucide-preact';
import type { Halt } from '../../lib/model/session';
import { agentName, shortId } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { perform } from '../../lib/ui/toast';
import { Button } from './button';
import { Foreign } from './foreign';
import { Notice } from './notice';

export const isStopped = (halts: Halt[]): boolean => halts.some((halt) => !halt.session);

export function ResumeButton({ session, look }: { session?: string; look?: 'primary' }) {
  return (
    <Button
      look={look}
      icon={Play}
      onClick={() => perform({ type: 'resume', session }, t('toastResumed'))}
    >
      {t('resume')}
    </Button>
  );
}

export function StopButton({ halts }: { halts: Halt[] }) {
  if (isStopped(halts)) return null;
  return (
    <Button
      look="quiet-danger"
      icon={OctagonX}
      title={t('stopHint')}
      onClick={() => perform({ type: 'stop' })}
    >
      {t('stop')}
    </Button>
  );
}

export function Halts({ halts }: { halts: Halt[] }) {
  return (
    <>
      {halts.map(({ cause, session }) => (
        <Notice
          key={session?.id ?? ''}
          tone="danger"
          icon={OctagonX}
          action={<ResumeButton session={session?.id} />}
        >
          {session && (
            <strong class="block">
              <Foreign text={agentName(session)} /> · {shortId(session.id)}
            </strong>
          )}
          {word('halt', cause)}
        </Notice>
      ))}
    </>
  );
}
