import { expect, test } from 'vitest';
import type { BarrierOptions } from './barrier';
import { CASES, type Case, type Client, deliveryOf, SECRET_COOKIE } from './conformance-cases';
import { follow, type Relayed } from './relayed';

/** A real client, connected through the relay. */
export interface Driver {
  /** In a new tab, which the other calls then use. */
  open(url: string): Promise<void>;
  act(entry: Case): Promise<unknown>;
  evaluate(source: string): Promise<unknown>;
  click(selector: string): Promise<unknown>;
}

export interface Cell {
  entry: Case;
  client: Client;
  decision: 'allow' | 'refuse';
}

const REASON = 'Not before the frost is over';
/** A click on it tells the server which buttons and modifiers were still down. */
const PROBE = `<p><button id="probe" onclick="effect('probe', [event.buttons, event.ctrlKey, event.shiftKey])">Probe</button>`;
const STATE = `JSON.stringify([document.querySelector('#x')?.value, document.querySelector(':checked')?.value, document.querySelector('[role=alert]')])`;

/** Every case with one client: held, then allowed once; held, then refused with the reason. */
export function conformance(
  client: Client,
  scene: Relayed,
  driver: () => Driver,
  chosen: (cell: Cell) => boolean = () => true,
): void {
  // Each press in the window waits out its half-second guard, which `npm test` can afford only once.
  const decider = (entry: Case) =>
    entry === CASES[0] || client === 'agent-browser' ? scene.person : scene.approvals;

  async function timesRun(entry: Case, url: string, result: unknown, effects: string[]) {
    const { browser } = scene.chrome;
    switch (entry.proof) {
      case 'tab is gone':
        return Number(!browser.targets().some((target) => target.url() === url));
      case 'cookie is set':
        return (await browser.cookies()).filter(({ name }) => name === 'planted').length;
      case 'agent has the cookie':
        return Number(JSON.stringify(result ?? '').includes(SECRET_COOKIE.value));
      default:
        return effects.filter((name) => name === 'done').length;
    }
  }

  /** Starts the action, and gives it back once its card is on screen. */
  async function hold(entry: Case) {
    const { browser } = scene.chrome;
    await browser.deleteCookie(...(await browser.cookies()));
    const url = scene.site.page(entry.html + PROBE);
    await driver().open(url);
    const before = await driver().evaluate(STATE);
    let result: unknown;
    let call = follow(
      driver()
        .act(entry)
        .then((value) => {
          result = value;
        }),
    );
    if (deliveryOf(entry, client) === 'next call') {
      expect(await call.told).toBe('done');
      call = follow(driver().evaluate('1'));
    }
    if (entry.afterClick) await scene.approvals.allow('"click"');
    const card = await scene.person.card(entry.shows);
    expect(card.kind).toBe(entry.kind);
    const runs = () => timesRun(entry, url, result, scene.effects());
    const settledRuns = async (options?: BarrierOptions) => {
      const effects = await scene.settledEffects(options);
      return timesRun(entry, url, result, effects);
    };
    expect(await settledRuns({ pageIsBlocked: entry.kind === 'dialog' })).toBe(0);
    expect(call.isOver).toBe(false);
    return { call, runs, settledRuns, before };
  }

  async function outcomes({ afterClick }: Case): Promise<string[]> {
    const records = await scene.records();
    const own = records.filter(({ action }) => !afterClick || action.kind !== 'click');
    return own.map(({ action, outcome }) => `${action.kind} ${outcome}`);
  }

  const casesTo = (decision: Cell['decision']) =>
    CASES.filter((entry) => chosen({ entry, client, decision }));

  for (const entry of casesTo('allow')) {
    test(`${entry.name}: waits, and runs once when allowed`, async () => {
      const { call, runs, settledRuns } = await hold(entry);
      await decider(entry).allow();
      expect(await call.told).toBe('done');
      await expect.poll(runs).toBe(1);
      expect(await outcomes(entry)).toEqual([`${entry.kind} allowed`]);
      expect(await settledRuns()).toBe(1);
    });
  }

  for (const entry of casesTo('refuse')) {
    const delivery = deliveryOf(entry, client);

    test(`${entry.name}: does nothing when refused (${delivery})`, async () => {
      const { call, settledRuns, before } = await hold(entry);
      await decider(entry).refuse(REASON);
      let told = await call.told;
      if (delivery === 'waits, then next call') {
        expect(told).toBe('done');
        told = await follow(driver().evaluate('1')).told;
      }
      expect(told).toContain(
        delivery === 'no reason' ? 'done' : `Refused by the user. Reason: ${REASON}`,
      );
      expect(await outcomes(entry)).toEqual([`${entry.kind} refused`]);

      if (entry.kind === 'close-tab') await driver().open(scene.site.page(PROBE));
      expect(await driver().evaluate(STATE)).toEqual(before);
      const probing = follow(driver().click('#probe'));
      await scene.approvals.allow('Probe');
      expect(await probing.told).toBe('done');
      await expect
        .poll(() => scene.site.hits.map(({ name, body }) => `${name} ${body}`))
        .toEqual(['probe 0,false,false']);
      expect(await settledRuns()).toBe(0);
    });
  }
}
