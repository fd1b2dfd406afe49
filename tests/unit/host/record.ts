import type { ActionRecord } from '../../../lib/model/record';

export const parkedClick = (name: string, changes: Partial<ActionRecord> = {}): ActionRecord => ({
  id: name,
  proposedAt: 0,
  at: 0,
  session: { id: 'session', agent: 'Mailer' },
  action: {
    kind: 'click',
    gesture: 'single',
    place: { url: 'https://example.com/', origin: 'https://example.com' },
    target: { role: 'button', name },
  },
  site: 'example.com',
  effect: 'send',
  evidence: { from: 'label' },
  because: { step: 'mode', text: 'the mode asks for everything' },
  outcome: 'parked',
  ...changes,
});
