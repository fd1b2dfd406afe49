import type { ActionOf } from '../../model/action';

/** An operation may only be the method that a POST stands in for. */
export const callOf = ({ method, operation = '' }: ActionOf<'request'>) =>
  /^(PUT|PATCH|DELETE)$/.test(operation) ? { method: operation } : { method, call: operation };
