import { vi } from 'vitest';
import type { Action } from '../../../lib/model/action';
import type { Settings } from '../../../lib/model/policy';
import type { HeldRequest, TabEvent } from '../../../lib/model/request';
import type { Stakes } from '../../../lib/model/stakes';
import { settle, World } from './world';

export const ORIGIN = 'https://shop.example';
export const place = { url: `${ORIGIN}/`, origin: ORIGIN };
export const SESSION = 'tab-1';

export const button = (name: string, stakes?: Stakes): Action => ({
  kind: 'click',
  place,
  gesture: 'single',
  target: { role: 'button', name },
  stakes,
});
export const typing = (text: string, replaces?: string): Action => ({
  kind: 'type',
  place,
  target: { role: 'textbox', name: 'Notes', purpose: 'multiline' },
  text: { text },
  ...(replaces && { replaces: { text: replaces } }),
});
export const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

/** A supervised tab, on a page that the agent has just opened. */
export class Tab {
  readonly world: World;

  constructor(settings: Partial<Settings> = {}, world = new World(settings)) {
    this.world = world;
    this.load();
  }

  note(event: TabEvent): void {
    this.world.requests.note(1, event, SESSION);
  }

  load(origin = ORIGIN): void {
    this.note({ type: 'visit', url: `${origin}/`, isJudged: true });
    this.note({ type: 'navigated', url: `${origin}/` });
  }

  /** The person allows it, if it asks. */
  async run(action: Action): Promise<string> {
    const id = await this.world.act(action);
    if (this.world.card(id)) await this.world.decide(id);
    await this.world.finish(id);
    return id;
  }

  async send(line: string, json?: unknown, more: Partial<HeldRequest> = {}) {
    const [method = '', path = ''] = line.split(' ');
    const body =
      json === undefined ? {} : { body: JSON.stringify(json), contentType: 'application/json' };
    const request: HeldRequest = {
      method,
      url: new URL(path, ORIGIN).href,
      via: 'fetch',
      ...body,
      ...more,
    };
    const sent = { id: crypto.randomUUID(), fate: 'waits' };
    const admission = this.world.requests.admit(sent.id, {
      tab: 1,
      session: SESSION,
      place,
      request,
      send: async () => true,
    });
    void Promise.resolve(admission).then((hasLeft) =>
      Object.assign(sent, { fate: hasLeft ? 'left' : 'stopped' }),
    );
    await settle();
    return sent;
  }

  async fate(...request: Parameters<Tab['send']>): Promise<string> {
    return (await this.send(...request)).fate;
  }

  async cause(...request: Parameters<Tab['send']>) {
    const { id } = await this.send(...request);
    const { action } = this.world.card(id) ?? {};
    return action?.kind === 'request' ? action.cause : undefined;
  }
}
