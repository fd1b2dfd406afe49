import type { Action } from '../model/action';

/** The agent's own words to a person, which only a person can answer. */
export const isForPerson = ({ kind }: Pick<Action, 'kind'>): boolean =>
  kind === 'checkpoint' || kind === 'question';

export const isSignIn = (action: Action): boolean =>
  action.kind === 'checkpoint' && !!action.signIn;
