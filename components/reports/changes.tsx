import { Copy } from 'lucide-preact';
import type { Destination } from '../../lib/report/departures';
import type { Overwritten } from '../../lib/report/overwritten';
import { t } from '../../lib/ui/i18n';
import { toast } from '../../lib/ui/toast';
import { Change } from '../card/change';
import { Button } from '../common/button';
import { Foreign } from '../common/foreign';
import { RecordList } from '../records/record-list';

export function OverwrittenText({ record, label, was, now }: Overwritten) {
  const { title, url } = record.action.place;
  const copy = () => navigator.clipboard.writeText(was.text).then(() => toast(t('reportCopied')));
  return (
    <div class="panel stack tight overwritten">
      <div class="row">
        <p class="grow">
          <strong>
            <Foreign text={label} />
          </strong>{' '}
          <Foreign class="muted" text={[title, url].filter(Boolean).join(' · ')} />
        </p>
        {!was.secret && (
          <Button icon={Copy} onClick={copy}>
            {t('reportCopyOld')}
          </Button>
        )}
      </div>
      <Change from={was} to={now} />
    </div>
  );
}

export function LeftFor({ site, departures }: Destination) {
  return (
    <>
      {site && (
        <h3>
          <Foreign text={site} />
        </h3>
      )}
      <RecordList entries={departures} />
    </>
  );
}
