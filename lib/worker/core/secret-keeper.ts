// Masking by value, on the way out of the worker: to a card, the disk, the relay or a page.
// Judgement comes before it, or whoever could make a word secret could hide that word from the rules.

import { KnownSecrets } from '../../model/known-secrets';
import type { ActionRecord } from '../../model/record';
import { MASK } from '../../model/secrets';
import { secretsInAnswer, shownProse } from '../../model/secrets-in-prose';
import type { FoundSecret, KnownSecret, Secret } from '../../model/value';
import type { PendingAction } from './pending-action';

/** What is entered or sent. */
const VALUES = /^(text|body|url|href|destination|answer|reason)$/;
/** What a site calls things, where a short secret is more likely a coincidence. */
const WORDS =
  /^(name|label|title|dialog|heading|icon|option|chosen|replaces|attachments|question|amount|operation|quote|control|address)$/;

export class SecretKeeper {
  private readonly known = new KnownSecrets();

  learn(secret: KnownSecret): void {
    this.known.learn(secret);
  }

  /** Secrets that the agent has, or is being given. `about` names where they were found. */
  learnAgents(about: string, source: string, found: FoundSecret[] = []): void {
    for (const [index, secret] of found.entries())
      this.known.learn({ ...secret, slot: `${about} ${index}`, source, isPersons: false });
  }

  learnAnswer({ id, session, action }: PendingAction, answer?: string): void {
    if (answer && action.kind === 'question')
      this.learnAgents(`answer ${id}`, session.who.id, secretsInAnswer(action.text.text, answer));
  }

  /** Takes what a relay knows, which outlives a worker, and gives the person's secrets in return. */
  exchange(secrets: KnownSecret[]): KnownSecret[] {
    const persons = this.known.all().filter(({ isPersons }) => isPersons);
    for (const secret of secrets) this.known.learn(secret);
    return persons;
  }

  /** A copy of an action, or of anything that holds actions, with no known secret in it. */
  mask<T>(data: T): T {
    return this.known.isEmpty ? data : (this.masked(data, '') as T);
  }

  /** The person's reason and answer are meant for the agent, which gets them as written. */
  forAgent(record: ActionRecord, answer = record.answer): ActionRecord {
    return { ...this.mask(record), reason: record.reason, answer };
  }

  maskRecord(record: ActionRecord): ActionRecord {
    const { reason } = record;
    return this.mask(reason ? { ...record, reason: shownProse(reason).text } : record);
  }

  private masked(data: unknown, key: string, found: Secret[] = []): unknown {
    if (Array.isArray(data)) return data.map((each) => this.masked(each, key));
    if (typeof data === 'string') {
      if (!VALUES.test(key) && !WORDS.test(key)) return data;
      const hide = (kind: Secret) => {
        found.push(kind);
        return MASK;
      };
      return this.known.mask(data, hide, WORDS.test(key) ? 'distinct' : undefined);
    }
    if (typeof data !== 'object' || !data) return data;
    const inText: Secret[] = [];
    const copy = Object.fromEntries(
      Object.entries(data).map(([name, value]) => [
        name,
        this.masked(value, name, name === 'text' ? inText : []),
      ]),
    );
    const isValue = Object.keys(data).every((name) => /^(text|secret|omitted)$/.test(name));
    return isValue && inText[0] ? { secret: inText[0], ...copy } : copy;
  }
}
