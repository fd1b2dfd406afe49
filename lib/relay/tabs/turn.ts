import { EventEmitter } from 'node:events';

/** Later than this, it may be the person at work where no page sees them, as in a PDF viewer. */
const PROMPTLY_MS = 3000;

/** Who last acted in a tab. Its dialogs, file pickers and downloads are theirs. */
export class Turn extends EventEmitter<{ passed: [] }> {
  isPersons = true;
  private agentActedAt = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  get agentHasJustActed(): boolean {
    return Date.now() - this.agentActedAt < PROMPTLY_MS;
  }

  passTo(whom: 'person' | 'agent'): void {
    if (whom === 'agent') this.agentActedAt = Date.now();
    if (this.isPersons === (whom === 'person')) return;
    this.isPersons = whom === 'person';
    this.emit('passed');
  }
}
