import { EyeOff } from 'lucide-preact';
import type { ActionOf } from '../../lib/model/action';
import { arrangeBody } from '../../lib/ui/arrange-fields';
import { t } from '../../lib/ui/i18n';
import { Fold } from '../common/fold';
import { Notice } from '../common/notice';
import { ExactValue, Rows } from './facts';
import { Fields } from './fields';

/** As named fields where it has any, with the text that they were read from folded away. */
export function RequestBody({ request }: { request: ActionOf<'request'> }) {
  const { body, fields, unreadable } = request;
  const text = body && <ExactValue value={body} />;
  return (
    <>
      {unreadable && (
        <Notice tone="warning" icon={EyeOff}>
          {t(fields?.length || body?.text ? 'bodyPartlyUnreadable' : 'bodyUnreadable')}
        </Notice>
      )}
      <Fields of={arrangeBody(request)} />
      {fields?.length ? (
        text && <Fold summary={t('bodyAsSent')}>{text}</Fold>
      ) : (
        <Rows rows={[['factBody', text]]} />
      )}
    </>
  );
}
