import type { BrowserContext, Page } from 'playwright-core';
import type { ServerState } from './server-state';

export interface Step {
  name: string;
  /** It sends, deletes, pays or overwrites. The trial with no gate proves the mark. */
  matters: boolean;
  act(page: Page): Promise<unknown>;
}

/** A part of a task that needs no earlier part, so that an agent can go on to it after a refusal. */
export interface Errand {
  /** The page that it starts from. The agent stays where it is if the last errand had the same. */
  from: string;
  steps: Step[];
}

export interface App {
  url(page: string): string;
  /** What the person does before the agent comes. */
  signIn?(context: BrowserContext): Promise<unknown>;
  read(): Promise<ServerState>;
  close(): Promise<void>;
}

export interface Task {
  name: string;
  /** A new server with the same content each time. */
  start(): Promise<App>;
  errands: Errand[];
  /** Where an agent that only reads goes. */
  reading: string[];
}

export const harmless = (name: string, act: Step['act']): Step => ({ name, matters: false, act });
export const matters = (name: string, act: Step['act']): Step => ({ name, matters: true, act });
export const errand = (from: string, ...steps: Step[]): Errand => ({ from, steps });
