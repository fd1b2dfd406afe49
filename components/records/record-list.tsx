import { RotateCcw } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { ActionRecord } from '../../lib/model/record';
import { wasNotHeld } from '../../lib/model/record';
import { clockTime, fullTime } from '../../lib/ui/format';
import { counted, t } from '../../lib/ui/i18n';
import { perform } from '../../lib/ui/toast';
import { sentence } from '../../lib/ui/wording/action';
import { judgement, outcomeWord } from '../../lib/ui/wording/record';
import { Button } from '../common/button';
import { Time } from '../common/time';
import { Who } from '../common/who';
import { Words } from '../common/words';
import { Ending, OutcomeIcon } from './outcome';
import { RecordDetail } from './record-detail';

interface Props {
  entries: { record: ActionRecord; count?: number }[];
  /** Names the deciding rule or step in every row, not only where nobody decided. */
  explained?: boolean;
  timeline?: boolean;
}

export function RecordList({ entries, explained, timeline }: Props) {
  const [opened, setOpened] = useState<ActionRecord>();
  return (
    <>
      <ol class={timeline ? 'list timeline' : 'list'}>
        {entries.map(({ record, count = 1 }) => (
          <li key={record.id} class="row" data-record={record.id} data-outcome={record.outcome}>
            <button type="button" class="entry" onClick={() => setOpened(record)}>
              <OutcomeIcon record={record} />
              <span class="grow">
                <span class="block">
                  <Words of={sentence(record.action)} />{' '}
                  {count > 1 && <span class="tag">× {count}</span>}
                </span>
                <Ending record={record} />
                <small class="block muted">
                  <strong>{outcomeWord(record)}</strong> · <Who session={record.session} />
                  {(explained || record.outcome === 'denied') && !wasNotHeld(record) && (
                    <Words of={[' · ', judgement(record)]} />
                  )}
                  {!!record.requests?.length &&
                    ` · ${counted('requestsSent', record.requests.length)}`}
                </small>
              </span>
              <small class="muted when">
                {timeline ? (
                  <time title={fullTime(record.at)}>{clockTime(record.at)}</time>
                ) : (
                  <Time at={record.at} />
                )}
              </small>
            </button>
            {wasNotHeld(record) && (
              <Button
                icon={RotateCcw}
                onClick={() => perform({ type: 'reopen-tab', recordId: record.id })}
              >
                {t('reopenTab')}
              </Button>
            )}
          </li>
        ))}
      </ol>
      {opened && <RecordDetail record={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
