import { useId } from 'preact/hooks';
import { ANSWER_LENGTH } from '../../lib/model/limits';
import { t } from '../../lib/ui/i18n';
import { confirms } from '../../lib/ui/keys';

interface Props {
  answer: string;
  onChange(answer: string): void;
  onConfirm(): void;
}

export function AnswerBox({ answer, onChange, onConfirm }: Props) {
  const id = useId();
  const { length } = answer.trim();
  return (
    <div class="decision-form stack tight">
      <label class="strong" for={id}>
        {t('answer')}
      </label>
      <textarea
        id={id}
        rows={3}
        value={answer}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => confirms(event) && onConfirm()}
      />
      {length > ANSWER_LENGTH && (
        <small class="error" role="alert">
          {t('reasonTooLong')} · {length} / {ANSWER_LENGTH}
        </small>
      )}
    </div>
  );
}
