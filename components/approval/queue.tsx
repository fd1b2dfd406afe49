import type { Approval } from '../../lib/model/approval';
import { agentName, shortId } from '../../lib/ui/format';
import { t } from '../../lib/ui/i18n';
import { sentence } from '../../lib/ui/wording/action';
import { plainText } from '../../lib/ui/wording/phrase';
import { Foreign } from '../common/foreign';
import { Words } from '../common/words';

interface Props {
  approvals: Approval[];
  shown?: Approval;
  onPick(id: string): void;
}

export function Queue({ approvals, shown, onPick }: Props) {
  const sessions = [...new Map(approvals.map(({ session }) => [session.id, session])).values()];
  const namesakes = Map.groupBy(sessions, agentName);
  return (
    <nav class="queue" aria-label={t('queue')}>
      <ol>
        {approvals.map(({ id, session, action, queued }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={id === shown?.id}
              title={plainText(sentence(action))}
              onClick={() => onPick(id)}
            >
              {sessions.length > 1 && (
                <span class="asker row tight">
                  <Foreign class="clipped strong" text={agentName(session)} />
                  {namesakes.get(agentName(session))?.length !== 1 && (
                    <span class="session-id">{shortId(session.id)}</span>
                  )}
                </span>
              )}
              <span class="clipped grow">
                <Words of={sentence(action)} />
              </span>
              {queued && <small class="muted clipped">{t('queued')}</small>}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
