import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Cursor, queryRecords, type RecordFilter } from '../../lib/store/records';
import { t } from '../../lib/ui/i18n';
import { useLoaded } from '../../lib/ui/use-loaded';
import { Button } from '../common/button';

const PAGE_SIZE = 50;

/** One page of what the filter lets through, kept fresh. A new filter starts at the newest page. */
export function usePagedRecords(filter: RecordFilter, stamp: string) {
  const filterKey = JSON.stringify(filter);
  const [turned, setTurned] = useState({ filterKey, cursors: [] as Cursor[] });
  const cursors = turned.filterKey === filterKey ? turned.cursors : [];
  const before = cursors.at(-1);
  const subject = `${filterKey}/${before}`;
  const page = useLoaded(
    async () => ({ subject, ...(await queryRecords(filter, { before, limit: PAGE_SIZE })) }),
    subject,
    stamp,
  );
  const next = page?.subject === subject ? page.next : undefined;
  const turn = (to: Cursor[]) => {
    setTurned({ filterKey, cursors: to });
    scrollTo(0, 0);
  };

  const pager: ComponentChildren = (before || page?.next) && (
    <div class="row pager">
      <Button icon={ChevronLeft} disabled={!before} onClick={() => turn(cursors.slice(0, -1))}>
        {t('newer')}
      </Button>
      <span class="muted" role="status">
        {t('pageNumber', String(cursors.length + 1))}
      </span>
      <Button disabled={!next} onClick={() => next && turn([...cursors, next])}>
        {t('older')}
        <ChevronRight />
      </Button>
    </div>
  );
  return { records: page?.records, pager };
}
