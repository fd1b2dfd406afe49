import { useId, useMemo } from 'preact/hooks';
import { isForPerson } from '../../lib/policy/for-person';
import { obstacleTo, type Twins } from '../../lib/policy/permits/parked';
import { permitAskedBy, yesIn } from '../../lib/ui/drafts';
import { counted, t, word } from '../../lib/ui/i18n';
import { AnswerBox } from '../card/answer-box';
import { CountField } from '../card/count-field';
import { EffectLine } from '../card/effect-line';
import { graveEffectOf } from '../card/grave';
import { RefusalForm } from '../card/refusal-form';
import type { StageProps } from '../card/stage';
import { Disagreements, Title } from '../card/steps';
import { Values } from '../card/values';
import { Button } from '../common/button';
import { Notice } from '../common/notice';
import { Time } from '../common/time';
import { Who } from '../common/who';

interface Props extends Omit<StageProps, 'approval'> {
  id: string;
  twins: Twins;
  recent: string[];
  selected: boolean;
  onSelect(): void;
}

function Choices({ twins: [record], draft, guard, disabled, onDraft, onDecide }: Props) {
  const { action } = record;
  const obstacle = useMemo(() => obstacleTo(record), [record.id]);
  const asked = permitAskedBy(action);
  const yes = yesIn(draft, action);
  const agree = () => {
    if (!disabled && yes) onDecide(yes);
  };
  return (
    <>
      {action.kind === 'question' && (
        <AnswerBox
          answer={draft.answer}
          onChange={(answer) => onDraft({ answer })}
          onConfirm={agree}
        />
      )}
      {obstacle && <Notice tone="info">{word('obstacle', obstacle)}</Notice>}
      {asked && !obstacle && <CountField asked={asked} draft={draft} onDraft={onDraft} />}
      <div class="decision-buttons">
        <Button disabled={disabled} onClick={guard.counted(() => onDraft({ stage: 'refusing' }))}>
          {t('refuse')}
        </Button>
        {!obstacle && (
          <Button
            look="primary"
            data-needs-text={!yes || undefined}
            disabled={disabled || !yes}
            onClick={guard.counted(agree)}
          >
            {t(action.kind === 'question' ? 'sendAnswer' : 'allowNextTime')}
          </Button>
        )}
      </div>
    </>
  );
}

/** A parked action, as whole as it would have been shown at the time. */
export function ParkedCard(props: Props) {
  const { id, twins, draft, guard, selected, onSelect } = props;
  const [record] = twins;
  const { action } = record;
  const titleId = useId();
  const grave = graveEffectOf([record]);
  const values = useMemo(() => <Values action={action} />, [record.id]);
  return (
    <article
      class="card"
      data-parked={id}
      data-kind={action.kind}
      data-grave={!!grave}
      data-selected={selected}
      tabIndex={-1}
      aria-labelledby={titleId}
    >
      <div class="card-body">
        <div class="card-head">
          <input
            type="checkbox"
            aria-label={t('parkedSelect')}
            aria-describedby={titleId}
            checked={selected}
            onChange={onSelect}
          />
          <Who session={record.session} />
          <small>
            {twins.length > 1 && `${counted('parkedTries', twins.length)} · `}
            <Time at={record.at} />
          </small>
        </div>
        <Title id={titleId} action={action} />
        {!isForPerson(action) && <EffectLine of={record} />}
        <Disagreements actions={[action]} />
        {grave && <Notice tone="danger">{word('grave', grave)}</Notice>}
        {values}
      </div>
      <div class="card-foot">
        <div class="decisions" data-guarded={!guard.open}>
          {draft.stage === 'refusing' ? <RefusalForm {...props} /> : <Choices {...props} />}
        </div>
      </div>
    </article>
  );
}
