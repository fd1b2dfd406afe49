import { counted, t } from '../../lib/ui/i18n';
import { RefusalForm } from '../card/refusal-form';
import type { StageProps } from '../card/stage';
import { Button } from '../common/button';

interface Props extends Omit<StageProps, 'approval'> {
  recent: string[];
  shown: number;
  selected: number;
  /** Some of the selection can be allowed next time. */
  canAllow: boolean;
  onSelectAll(on: boolean): void;
}

/** Answers the selected cards together. */
export function SelectionBar(props: Props) {
  const { shown, selected, canAllow, draft, guard, disabled, onSelectAll, onDraft, onDecide } =
    props;
  const isRefusing = draft.stage === 'refusing' && selected > 0;
  return (
    <div class="selection-bar panel stack tight">
      <div class="row wrap">
        <label class="row tight">
          <input
            type="checkbox"
            checked={selected === shown}
            indeterminate={selected > 0 && selected < shown}
            onChange={() => onSelectAll(selected < shown)}
          />
          {t('parkedSelectAll')}
        </label>
        <strong class="grow" role="status">
          {selected > 0 && counted('parkedSelected', selected)}
        </strong>
        {!isRefusing && (
          <>
            <Button
              disabled={disabled || selected === 0}
              onClick={guard.counted(() => onDraft({ stage: 'refusing' }))}
            >
              {t('refuse')}
            </Button>
            <Button
              look="primary"
              disabled={disabled || !canAllow}
              onClick={guard.counted(() => onDecide({ type: 'allow' }))}
            >
              {t('allowNextTime')}
            </Button>
          </>
        )}
      </div>
      {isRefusing && <RefusalForm {...props} />}
    </div>
  );
}
