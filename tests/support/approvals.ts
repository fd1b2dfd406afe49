import type { Approval, Decision } from '../../lib/model/approval';
import type { Scope } from '../../lib/model/policy';
import type { ActionRecord } from '../../lib/model/record';
import type { Extension } from './extension';
import { until } from './person';

/** Decides through the worker as the approval window does, without the window's half-second guard. */
export class Approvals {
  constructor(private readonly extension: Extension) {}

  async open(): Promise<Approval[]> {
    return (await this.extension.overview()).approvals;
  }

  /** Waits for an approval that can be answered, and whose action holds this text. */
  next(holding = ''): Promise<Approval> {
    return until(`an approval with "${holding}"`, async () =>
      (await this.open()).find((a) => !a.queued && JSON.stringify(a.action).includes(holding)),
    );
  }

  allow(holding?: string): Promise<ActionRecord> {
    return this.decide({ type: 'allow' }, holding);
  }

  alwaysAllow(always: Scope, holding?: string): Promise<ActionRecord> {
    return this.decide({ type: 'allow', always }, holding);
  }

  refuse(reason: string, holding?: string): Promise<ActionRecord> {
    return this.decide({ type: 'refuse', reason }, holding);
  }

  private async decide(decision: Decision, holding?: string): Promise<ActionRecord> {
    const { id } = await until('the decision to be taken', async () => {
      const { id, revision } = await this.next(holding);
      const answer = await this.extension.request({ type: 'decide', id, revision, decision });
      return answer === 'taken' ? { id } : undefined;
    });
    return until('the record', async () =>
      (await this.open()).some((approval) => approval.id === id)
        ? undefined
        : (await this.extension.records()).find((record) => record.id === id),
    );
  }
}
