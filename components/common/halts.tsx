import { OctagonX, Play } from 'lucide-preact';
import type { Halt } from '../../lib/model/session';
import { agentName, shortId } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { perform } from '../../lib/ui/toast';
import { Button } from './button';
import { Foreign } from './foreign';
import { Notice } from './notice';

export function StopButton({ halts }: { halts: Halt[] }) {
  if (halts.some((halt) => !halt.session)) return null;
  return (
    <Button
      look="quiet-danger"
      icon={OctagonX}
      title={t('stopHint')}
      onClick={() => perform({ type: 'stop' }, t('toastStopped'))}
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
          action={
            <Button
              icon={Play}
              onClick={() => perform({ type: 'resume', session: session?.id }, t('toastResumed'))}
            >
              {t('resume')}
            </Button>
          }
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
