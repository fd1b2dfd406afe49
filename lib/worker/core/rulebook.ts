import type { Rule, RuleTerms } from '../../model/policy';
import { SerialQueue } from '../../model/serial-queue';
import { termsKey } from '../../policy/rules';
import { throttled, unawaited } from './background-work';
import type { Store } from './ports';

const USES_PERIOD_MS = 1_000;

const meaningOf = (rule: Rule) => `${termsKey(rule)} ${rule.session ?? ''}`;

/** The rules, held in memory for the judge. A change counts once it is stored. */
export class Rulebook {
  private readonly changes = new SerialQueue();
  private readonly used = new Set<string>();
  private readonly saveUsesSoon = throttled(() => unawaited(this.saveUses()), USES_PERIOD_MS);

  constructor(
    private readonly store: Store,
    private rules: Rule[],
    private readonly changed: () => void,
  ) {
    rules.sort((a, b) => a.createdAt - b.createdAt);
  }

  all(): Rule[] {
    return this.rules;
  }

  /** All or nothing, leaving out what exists already. Returns how many were new. */
  add(list: RuleTerms[], origin: Rule['origin'], session?: string): Promise<number> {
    return this.changes.run(async () => {
      const known = new Set(this.rules.map(meaningOf));
      const added: Rule[] = [];
      for (const terms of list) {
        const id = crypto.randomUUID();
        const rule = {
          ...terms,
          ...(session && { session }),
          id,
          origin,
          createdAt: Date.now(),
          uses: 0,
        };
        if (known.has(meaningOf(rule))) continue;
        known.add(meaningOf(rule));
        added.push(rule);
      }
      const next = [...this.rules, ...added];
      await (session ? this.rememberSessionRules(next) : this.store.putRules(added));
      this.adopt(next);
      return added.length;
    });
  }

  edit(id: string, terms: RuleTerms): Promise<void> {
    return this.changes.run(async () => {
      const old = this.rules.find((rule) => rule.id === id);
      if (!old) throw new Error('This rule has been revoked.');
      const { session, origin, createdAt, uses, lastUsedAt } = old;
      const edited = { ...terms, id, session, origin, createdAt, uses, lastUsedAt };
      const next = this.rules.map((rule) => (rule === old ? edited : rule));
      await (session ? this.rememberSessionRules(next) : this.store.putRules([edited]));
      this.adopt(next);
    });
  }

  revoke(id: string): Promise<void> {
    return this.changes.run(async () => {
      const session = this.rules.find((rule) => rule.id === id)?.session;
      const next = this.rules.filter((rule) => rule.id !== id);
      await (session ? this.rememberSessionRules(next) : this.store.deleteRule(id));
      this.adopt(next);
    });
  }

  endSession(session: string): Promise<void> {
    return this.changes.run(async () => {
      const next = this.rules.filter((rule) => rule.session !== session);
      if (next.length === this.rules.length) return;
      this.adopt(next);
      await this.rememberSessionRules(next);
    });
  }

  /** Counts are written behind the action, which waits for its record alone. */
  noteUse(id: string | undefined): void {
    const rule = this.rules.find((each) => each.id === id);
    if (!rule) return;
    rule.uses++;
    rule.lastUsedAt = Date.now();
    this.used.add(rule.id);
    this.saveUsesSoon();
  }

  private saveUses(): Promise<void> {
    return this.changes.run(async () => {
      const used = this.rules.filter(({ id }) => this.used.has(id));
      this.used.clear();
      const lasting = used.filter(({ session }) => !session);
      if (lasting.length < used.length) await this.rememberSessionRules(this.rules);
      if (lasting.length > 0) await this.store.putRules(lasting);
    });
  }

  private rememberSessionRules(rules: Rule[]): Promise<void> {
    return this.store.remember(
      'sessionRules',
      rules.filter(({ session }) => session),
    );
  }

  private adopt(rules: Rule[]): void {
    this.rules = rules;
    this.changed();
  }
}
