// A tool call of a real server lasts as long as the person takes, and its result tells the truth.
import { expect, test } from 'vitest';
import type { RealServer } from './mcp-servers';
import { CASES, checkAllowed, checkRefused, useStage } from './mcp-suite';

export function mcpConformance(server: RealServer, cases = CASES): void {
  const stage = useStage(server);

  // The click waits past the servers' time-out. In tests/slow every case waits, and for longer.
  test.each(cases)('$title runs once when it is allowed', (one) =>
    checkAllowed(stage, one, one.title === 'click' ? 6_000 : 0),
  );

  test.each(cases)('$title has no effect when it is refused', (one) => checkRefused(stage, one));

  test('after a refused closing, the agent goes on in that tab', async () => {
    const { host, driver, person, site } = stage;
    const close = await driver.openTab(site.page('<h1>Kept</h1>'));
    const [refused] = await Promise.all([host.call(...close), person.refuse('Keep it open')]);
    driver.follow(refused);
    expect((await host.call(...driver.snapshot)).text).toContain('heading "Kept"');
  });

  test('reads pass while a call waits, and cancelling that call withdraws it', async () => {
    const { host, driver, person } = stage;
    const cancel = new AbortController();
    const progress: string[] = [];
    const click = host.call(...driver.click('Ping'), {
      signal: cancel.signal,
      onprogress: ({ message = '' }) => progress.push(message),
    });
    const card = await person.card('Ping');
    expect((await host.call(...driver.snapshot)).text).toContain('Orders');
    const { content } = await host.call(...driver.screenshot);
    expect(content).toContainEqual(expect.objectContaining({ type: 'image' }));
    expect((await person.peek())?.id).toBe(card.id);
    await expect.poll(() => progress[0]).toContain('Click the button “Ping”');

    cancel.abort();
    await expect(click).rejects.toThrow();
    await expect.poll(() => person.peek()).toBeUndefined();
    expect((await host.call(...driver.snapshot)).text).not.toContain('Saw ping');
    expect(await stage.settledEffects()).toEqual([]);
  });
}
