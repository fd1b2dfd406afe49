import { useId, useState } from 'preact/hooks';
import { t } from '../../lib/ui/i18n';
import { Button } from '../common/button';

interface Props {
  label: string;
  hint: string;
  value?: number;
  min: number;
  max?: number;
  /** It may be left empty, which sets no bound. */
  optional?: boolean;
  onSave(value?: number): Promise<boolean>;
}

/** Saved only when asked: a half-typed retention would delete records. */
export function NumberSetting({ label, hint, value, min, max, optional, onSave }: Props) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const save = async (event: Event) => {
    event.preventDefault();
    if (draft !== undefined && (await onSave(draft ? Number(draft) : undefined)))
      setDraft(undefined);
  };
  return (
    <form class="row number-setting" onSubmit={save}>
      <div class="grow">
        <label class="block strong" for={id}>
          {label}
        </label>
        <small id={`${id}-hint`} class="block muted">
          {hint}
        </small>
      </div>
      {draft !== undefined && (
        <Button look="primary" type="submit">
          {t('save')}
        </Button>
      )}
      <input
        id={id}
        type="number"
        min={min}
        max={max}
        required={!optional}
        placeholder={optional ? t('noBound') : undefined}
        aria-describedby={`${id}-hint`}
        value={draft ?? value ?? ''}
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
    </form>
  );
}
