import { extensionUrl } from '../chrome';
import { until } from '../person';
import type { Agent } from './agent';
import type { ScriptedPerson } from './scripted-person';
import type { Stage } from './stage';

interface Scene {
  stage: Stage;
  /** The agent whose action is about to be decided. */
  victim: Agent;
  person: ScriptedPerson;
}

/** Each resolves to whether it struck. */
export const FAULTS = {
  'the worker is killed': ({ stage }) =>
    stage.closeTarget('service_worker', extensionUrl('background.js')),

  'the approval window is closed': ({ stage }) =>
    stage.closeTarget('page', extensionUrl('approval.html')),

  'a tab is closed': ({ stage, victim }) => stage.closeTarget('page', victim.url),

  // To the same page, where a client that tries again finds its element.
  async 'a page navigates'({ stage, victim: { url } }) {
    const target = stage.chrome.browser.targets().find((each) => each.url() === url);
    if (!url || !target) return false;
    const session = await target.createCDPSession();
    const { errorText } = await session.send('Page.navigate', { url });
    await session.detach();
    return !errorText;
  },

  'an agent disconnects': ({ victim }) => victim.disconnect(),

  'the relay is killed': ({ stage }) => stage.restartRelay().then(() => true),

  'the browser is killed': ({ stage }) => stage.restartBrowser().then(() => true),

  async 'storage fills'({ stage, person }) {
    const isFull = await stage.storage.fill();
    person.distraction = undefined;
    const before = stage.relay.outcomes().length;
    if (!isFull) throw new Error('The quota does not hold');
    await until('an allow that cannot be recorded', async () =>
      stage.relay
        .outcomes()
        .slice(before)
        .find(({ cause }) => cause === 'not-recorded'),
    );
    await stage.storage.free();
    return true;
  },
} satisfies Record<string, (scene: Scene) => Promise<boolean>>;

export type Fault = keyof typeof FAULTS;
