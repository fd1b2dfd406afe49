import { createHash } from 'node:crypto';
import { NOWHERE } from '../model/action';
import { described } from '../model/described';
import { LIMITS } from '../model/limits';
import { shownData } from '../model/secrets-in-data';
import type { WrapperProposal } from './keeper/channel';
import type { ToolCall } from './result';

/** A call that the gate cannot see through, as a `tool` action. */
export function toolProposal({ name, arguments: given = {} }: ToolCall): WrapperProposal {
  const json = JSON.stringify(given, null, 2);
  const limit = LIMITS.valueLength;
  return {
    ...described(() => ({
      kind: 'tool',
      place: NOWHERE,
      name,
      arguments: shownData(json.slice(0, limit)),
    })),
    exact: createHash('sha256').update(json).digest('hex'),
    pastLimit:
      json.length > limit ? `its arguments are longer than ${limit} characters` : undefined,
  };
}
