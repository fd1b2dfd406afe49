import type { Action } from '../../lib/model/action';
import type { Approval } from '../../lib/model/approval';
import { counted, t, word } from '../../lib/ui/i18n';
import { headline, onSite } from '../../lib/ui/wording/action';
import { requestDeed, requestStory } from '../../lib/ui/wording/request';
import { Notice } from '../common/notice';
import { Words } from '../common/words';
import { EffectLine } from './effect-line';
import { StakesOf } from './stakes';
import { Values } from './values';

export function Title({ id, action, more = 0 }: { id: string; action: Action; more?: number }) {
  if (action.kind !== 'request')
    return (
      <h2 id={id} class="card-title">
        <Words of={headline(action)} />
        {more > 0 && `, ${counted('moreSteps', more)}`}
      </h2>
    );
  return (
    <hgroup id={id}>
      <h2 class="card-title">
        <Words of={requestStory(action, more + 1)} />
      </h2>
      <p class="muted">
        <Words of={onSite(action.place)} />
      </p>
    </hgroup>
  );
}

/** How these requests go beyond what was allowed. */
export function Disagreements({ actions }: { actions: Action[] }) {
  const ways = new Set(
    actions.flatMap((action) => (action.kind === 'request' && action.cause?.disagrees) || []),
  );
  if (ways.size === 0) return null;
  return <Notice tone="warning">{[...ways].map((way) => word('disagrees', way)).join(' ')}</Notice>;
}

export function Steps({ approval }: { approval: Approval }) {
  const { action, together } = approval;
  if (together.length === 0) return <Values action={action} />;
  const steps = [approval, ...together];
  const stakes = steps.map((step) => JSON.stringify(step.action.stakes));
  const areRequests = action.kind === 'request';
  return (
    <>
      {areRequests && <StakesOf action={action} />}
      <p class="caption">
        {t(areRequests ? 'togetherRequests' : 'togetherHint', String(steps.length))}
      </p>
      <ol class="steps">
        {steps.map((step, index) => (
          <li key={index} class="stack tight">
            <h3>
              {index + 1}.{' '}
              <Words
                of={
                  step.action.kind === 'request' ? requestDeed(step.action) : headline(step.action)
                }
              />
            </h3>
            <EffectLine of={step} />
            <Values
              action={step.action}
              brief
              withStakes={stakes[index] !== stakes[areRequests ? 0 : index + 1]}
              withAddress={step.action.place.url !== steps[index + 1]?.action.place.url}
            />
          </li>
        ))}
      </ol>
    </>
  );
}
