import { useId, useState } from 'preact/hooks';
import { locale, t } from '../../lib/ui/i18n';
import { toast } from '../../lib/ui/toast';
import { useUnsaved } from '../../lib/ui/use-unsaved';
import { wholeNumber } from '../../lib/ui/whole-number';
import { Button } from '../common/button';

interface Props {
  label: string;
  hint: string;
  value?: number;
  min: number;
  max: number;
  /** It may be left empty, which sets no bound. */
  optional?: boolean;
  onSave(value?: number): Promise<boolean>;
}

/** Saved only when asked: a half-typed number would count at once. */
export function NumberSetting({ label, hint, value, min, max, optional, onSave }: Props) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const [tried, setTried] = useState(false);
  const number = wholeNumber(draft ?? '');
  const valid = number === undefined ? optional && !draft?.trim() : number >= min && number <= max;
  const edited = draft !== undefined && !(valid && number === value);
  const wrong = edited && tried && !valid;
  useUnsaved(edited, () => toast(t('leftUnsaved', label), 'problem'));

  const save = async (event: Event) => {
    event.preventDefault();
    setTried(true);
    // What was typed while it was being saved stays.
    if (edited && valid && (await onSave(number)))
      setDraft((now) => (now === draft ? undefined : now));
  };
  const bounds = [min, max].map((bound) => bound.toLocaleString(locale()));
  return (
    <form class="row wrap number-setting" onSubmit={save}>
      <div class="grow">
        <label class="block strong" for={id}>
          {label}
        </label>
        <small id={`${id}-hint`} class={wrong ? 'block error' : 'block muted'} aria-live="polite">
          {wrong ? t(optional ? 'numberOrEmpty' : 'numberBetween', ...bounds) : hint}
        </small>
      </div>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        autocomplete="off"
        placeholder={optional ? t('noBound') : undefined}
        aria-invalid={wrong}
        aria-describedby={`${id}-hint`}
        value={draft ?? value ?? ''}
        onInput={(event) => {
          setDraft(event.currentTarget.value);
          setTried(false);
        }}
      />
      {edited && (
        <Button look="primary" type="submit">
          {t('save')}
        </Button>
      )}
    </form>
  );
}
