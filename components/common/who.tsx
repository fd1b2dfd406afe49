import type { Session } from '../../lib/model/session';
import { agentName, shortId } from '../../lib/ui/format';
import { t } from '../../lib/ui/i18n';
import { Foreign } from './foreign';

export function Who({ session }: { session: Session }) {
  return (
    <span class="who">
      <Foreign class="who-name" text={agentName(session)} />
      {session.project && [' · ', <Foreign key="project" text={session.project} />]}
      {' · '}
      <span class="session-id" title={t('sessionNamed', session.id)}>
        {shortId(session.id)}
      </span>
    </span>
  );
}
