import { afterAll, beforeAll, expect, test } from 'vitest';
import { conformance } from '../support/conformance';
import { follow, throughRelay } from '../support/relayed';
import { AgentBrowser } from './agent-browser';

const scene = throughRelay();
let agent: AgentBrowser;
beforeAll(() => {
  agent = new AgentBrowser(scene.relay.endpoint);
});
afterAll(() => agent.stop());

async function open(url: string): Promise<void> {
  await agent.run('tab', 'new');
  await agent.run('open', url);
}

conformance('agent-browser', scene, () => ({
  open,
  async act(entry) {
    let printed = '';
    for (const command of entry['agent-browser'])
      printed = await agent.run(...command.map((arg) => arg.replace('{site}', scene.site.url(''))));
    return printed;
  },
  evaluate: (source) => agent.run('eval', source),
  click: (selector) => agent.run('click', selector),
}));

test('past its time-out, a click still runs only once', { timeout: 120_000 }, async () => {
  await open(scene.site.page(`<button id="x" onclick="effect('done')">Water</button>`));
  expect(await follow(agent.run('click', '#x')).told).toMatch(/timed out/i);
  const { id } = await scene.approvals.next();
  await scene.person.allow();
  await expect.poll(scene.effects).toEqual(['done']);

  const repeat = follow(agent.run('click', '#x'));
  await scene.person.refuse('Once is enough', 'already ran');
  expect(await repeat.told).toContain('Once is enough');
  expect(await scene.settledEffects()).toEqual(['done']);
  expect(await scene.records()).toMatchObject([{ id, outcome: 'allowed' }, { outcome: 'refused' }]);
});
