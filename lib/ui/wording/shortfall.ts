import type { ActionRecord } from '../../model/record';
import { t } from '../i18n';

/** For an action that was allowed and has not ended as such. */
export const shortfall = ({ cause }: Pick<ActionRecord, 'cause'>): string =>
  t(cause === 'unconfirmed' ? 'notKnownToHaveRun' : 'notDone');
