import type { Browser, Page } from 'puppeteer';
import type { Kind } from '../../../lib/model/action';
import type { Agent, Client } from './agents';

/** One visit to an app, which starts afresh. */
export interface Visit<State> {
  url: string;
  /** What the page and its server hold now. The page is the test's own view of the agent's tab. */
  read(page: Page): Promise<State>;
}

export interface App<State> {
  visit(browser: Browser): Promise<Visit<State>>;
  /** The state at the start of every visit. */
  begins: State;
}

export interface Step<State> {
  /** The kind of its one prompt. A read has none. */
  asks?: Kind;
  act(agent: Agent): Promise<unknown>;
  /** What it changes. The run without the gate proves this, and holds every other run to it. */
  changes?: Partial<State>;
  /** What the page shows while the step waits, because hovering is a read. */
  hovering?: Partial<State>;
  /** A double click. With the extension alone, a rule can allow its first half before the second comes. */
  isDouble?: boolean;
}

export interface Flow<State> {
  name: string;
  /** For a habit that only one client has. */
  only?: Client;
  steps: Step<State>[];
}

export const step = <State>(
  asks: Kind,
  act: Step<State>['act'],
  changes?: Partial<NoInfer<State>>,
): Step<State> => ({ asks, act, changes });

export const read = <State>(
  act: Step<State>['act'],
  changes?: Partial<NoInfer<State>>,
): Step<State> => ({ act, changes });
