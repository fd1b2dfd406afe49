import { Eye, History } from 'lucide-preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { REASON_LENGTH } from '../../lib/model/limits';
import { t } from '../../lib/ui/i18n';
import type { InputGuard } from '../../lib/ui/use-input-guard';
import { Button } from '../common/button';

interface Props {
  reason: string;
  recent: string[];
  reasonInPage: boolean;
  guard: InputGuard;
  disabled: boolean;
  onReason(reason: string): void;
  onConfirm(): void;
  onBack(): void;
}

const { min, max } = REASON_LENGTH;

export function RefusalForm(props: Props) {
  const { reason, recent, reasonInPage, guard, disabled, onReason, onConfirm, onBack } = props;
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);

  const ready = [t('reasonNotAsked'), t('reasonWrongValues'), t('reasonMyself')];
  const { length } = reason.trim();
  const valid = length >= min && length <= max;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') onBack();
    const confirms = event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat;
    if (confirms && valid && !disabled) onConfirm();
  };

  return (
    <div class="stack tight">
      <div class="row">
        <label class="grow strong" for={id}>
          {t('reason')}
        </label>
        <small id={`${id}-count`} class={length > max ? 'error' : 'muted'}>
          {length < min && `${t('reasonTooShort', String(min))} · `}
          {length > max && `${t('reasonTooLong')} · `}
          {length} / {max}
        </small>
      </div>
      <textarea
        id={id}
        ref={box}
        rows={2}
        value={reason}
        placeholder={t('reasonPlaceholder')}
        aria-invalid={length > max}
        aria-describedby={reasonInPage ? `${id}-count ${id}-public` : `${id}-count`}
        onInput={(event) => onReason(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {reasonInPage && (
        <small id={`${id}-public`} class="value-note" data-tone="warning">
          <Eye />
          {t('reasonInPage')}
        </small>
      )}
      <div class="chips">
        {[...new Set([...ready, ...recent])].map((offered) => (
          <button
            key={offered}
            type="button"
            class="chip"
            title={offered}
            onClick={() => {
              onReason(offered);
              box.current?.focus();
            }}
          >
            {!ready.includes(offered) && <History />}
            <span class="clipped">{offered}</span>
          </button>
        ))}
      </div>
      <div class="decision-buttons">
        <Button
          look="danger"
          data-needs-text={!valid || undefined}
          disabled={disabled || !valid}
          onClick={guard.counted(onConfirm)}
        >
          {t('confirmRefusal')}
        </Button>
        <Button onClick={onBack}>{t('back')}</Button>
      </div>
    </div>
  );
}
