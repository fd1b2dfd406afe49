// All that can be read from a held request, given what was done in its tab.
import type { Place } from '../../model/action';
import type { HeldRequest } from '../../model/request';
import type { ReadRequest } from './agreement';
import { describeRequest } from './describe';
import { deletesOwnDraft, keepsAutosave, savesWorkingCopy } from './drafts';
import { statedEffect } from './meaning';
import { carriedBy, outlineOf } from './outline';
import type { TabHistory } from './tab-history';

export const isGetting = ({ method }: HeldRequest): boolean => /^(GET|HEAD|OPTIONS)$/i.test(method);

export function readRequest(held: HeldRequest, place: Place, history: TabHistory): ReadRequest {
  const described = describeRequest(held, place, history.changes);
  const action = savesWorkingCopy(described, history)
    ? { ...described, fields: described.fields?.map((field) => ({ ...field, was: undefined })) }
    : described;
  let stated = statedEffect(action);
  if (stated?.effect === 'destroy' && deletesOwnDraft(action, history))
    stated = { effect: 'write', evidence: stated.evidence };
  // A copy has the status of its original, such as "publish", and publishes nothing.
  if (
    stated?.effect === 'send' &&
    keepsAutosave(action) &&
    /^\w*status:/.test(stated.evidence.quote ?? '')
  )
    stated = { effect: 'write', evidence: stated.evidence };
  const overwrites = action.fields?.some(({ was }) => was) ?? false;
  return {
    held,
    action,
    outline: outlineOf(held, action),
    stated,
    overwrites,
    carries: carriedBy(held),
  };
}
