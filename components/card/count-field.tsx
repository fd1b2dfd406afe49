import { useId } from 'preact/hooks';
import type { PermitTerms } from '../../lib/model/permit-terms';
import { countIn, type Draft } from '../../lib/ui/drafts';
import { locale, t } from '../../lib/ui/i18n';

interface Props {
  asked: PermitTerms;
  draft: Draft;
  onDraft(changes: Partial<Draft>): void;
}

/** Lowers the count of a permit that an agent asks for. */
export function CountField({ asked, draft, onDraft }: Props) {
  const id = useId();
  const isWrong = countIn(draft, asked) === undefined;
  return (
    <div class="row count-field">
      <div class="grow">
        <label class="block strong" for={id}>
          {t('permitCount')}
        </label>
        <small id={`${id}-hint`} class={isWrong ? 'block error' : 'block muted'}>
          {t('numberBetween', '1', asked.count.toLocaleString(locale()))}
        </small>
      </div>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        autocomplete="off"
        aria-invalid={isWrong}
        aria-describedby={`${id}-hint`}
        value={draft.count ?? asked.count}
        onInput={(event) => onDraft({ count: event.currentTarget.value })}
      />
    </div>
  );
}
