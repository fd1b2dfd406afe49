// Where the relay learns the person's secrets: from the frames of driven tabs at once, and from the
// worker for every other tab.

import { FRAME_BINDING } from '../../model/names';
import { SecretEvent } from '../../model/relay-messages';
import { KnownSecret } from '../../model/value';
import type { WorkerLink } from '../actions/worker-link';
import { parseJson } from '../cdp/command';
import type { BlockedSites } from '../hiding/blocked-sites';
import type { SecretMask } from '../hiding/secret-mask';
import type { Tabs } from './tabs';

export function learnSecrets(
  secrets: SecretMask,
  tabs: Tabs,
  worker: WorkerLink,
  blocked: Pick<BlockedSites, 'blocksForSome'>,
): void {
  // An agent could test guesses against a mask, so a blocked site's secrets get none.
  const learn = (secret: KnownSecret) => {
    if (!blocked.blocksForSome(secret.source)) secrets.learn(secret);
  };
  tabs.on('opened', (tab) =>
    tab.on('event', ({ method, params }, { contexts }) => {
      if (method !== 'Runtime.bindingCalled' || params.name !== FRAME_BINDING) return;
      if (contexts.get(params.executionContextId)?.world !== 'gate') return;
      const secret = parseJson(SecretEvent, params.payload)?.secret;
      // The worker's word of the same field comes later, and must not put back an earlier text.
      if (secret) learn({ ...secret, slot: `direct ${secret.slot}` });
    }),
  );
  worker.on('event', (event) => event.type === 'secret' && learn(event.secret));
  worker.on('up', async () => {
    const taken = await worker.ask({ type: 'secrets', secrets: secrets.all() });
    for (const secret of KnownSecret.array().safeParse(taken?.answer).data ?? []) learn(secret);
  });
}
