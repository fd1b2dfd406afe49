import { EyeOff } from 'lucide-preact';
import type { ActionOf } from '../../lib/model/action';
import { arrangeBody } from '../../lib/ui/arrange-fields';
import { t } from '../../lib/ui/i18n';
import { Fold } from '../common/fold';
import { Notice } from '../common/notice';
import { ExactText, ExactValue, type Row, Rows } from './facts';
import { Fields } from './fields';

/** As named fields where it has any. `brief` also folds an address that its heading has told. */
export function RequestBody({ request, brief }: { request: ActionOf<'request'>; brief?: boolean }) {
  const { method, url, operation, body, fields, unreadable } = request;
  const raw: Row[] = body ? [['factBody', <ExactValue key="body" value={body} />]] : [];
  const address: Row[] = [
    ['factDestination', <ExactText key="address" text={`${method} ${url}`} />],
    ['factOperation', operation && <ExactText key="operation" text={operation} />],
  ];
  const foldsAddress = brief && !url.includes('?');
  const folded = [...(foldsAddress ? address : []), ...(fields?.length ? raw : [])];
  return (
    <>
      {unreadable && (
        <Notice tone="warning" icon={EyeOff}>
          {t(fields?.length || body?.text ? 'bodyPartlyUnreadable' : 'bodyUnreadable')}
        </Notice>
      )}
      <Fields of={arrangeBody(request)} />
      <Rows rows={[...(fields?.length ? [] : raw), ...(foldsAddress ? [] : address)]} />
      {folded.length > 0 && (
        <Fold summary={t('bodyAsSent')}>
          <Rows rows={folded} />
        </Fold>
      )}
    </>
  );
}
