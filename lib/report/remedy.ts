import { type Remedy, Settings } from '../model/policy';
import type { ActionRecord } from '../model/record';
import { type Case, judge } from '../policy/judge';
import { remedyFor } from '../policy/rule-for';

/** The person's rules and settings, where the report can know them. */
export type InForce = Pick<Case, 'rules' | 'settings' | 'now'>;

const NEVER = '9999-12-31';

/** What would let a parked action pass. The judge tries it, so that none is offered in vain. */
export function remedyOf(record: ActionRecord, inForce?: InForce): Remedy {
  const { action, session, because } = record;
  const remedy = remedyFor(action, record, { verdict: 'ask', because });
  if (remedy.by === 'person') return remedy;
  const { rules = [], settings = Settings.parse({}), now = record.at } = inForce ?? {};
  const consents =
    remedy.by === 'consent'
      ? [{ effect: remedy.effect, sites: [remedy.site], expires: NEVER }]
      : [];
  const { verdict } = judge({
    action,
    classification: record,
    session,
    settings: { ...settings, mode: 'everything', consents },
    rules: [
      ...rules.filter((rule) => rule.verdict !== 'allow'),
      ...(remedy.by === 'rule' ? [remedy.rule] : []),
    ],
    halted: false,
    now,
  });
  return verdict === 'allow' ? remedy : { by: 'person' };
}
