import { Eye, History } from 'lucide-preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { REASON_LENGTH } from '../../lib/model/limits';
import { isLongEnough } from '../../lib/model/reason';
import { t } from '../../lib/ui/i18n';
import { confirms } from '../../lib/ui/keys';
import { Button } from '../common/button';
import type { StageProps } from './stage';

const { min, max } = REASON_LENGTH;

interface Props extends Omit<StageProps, 'approval'> {
  recent: string[];
  reasonInPage?: boolean;
}

export function RefusalForm(props: Props) {
  const {
    reasonInPage,
    draft: { reason },
    recent,
    guard,
    disabled,
    onDraft,
    onDecide,
  } = props;
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);

  const ready = [t('reasonNotAsked'), t('reasonWrongValues'), t('reasonMyself')];
  const { length } = reason.trim();
  const valid = isLongEnough(reason) && length <= max;
  const onConfirm = () => onDecide({ type: 'refuse', reason: reason.trim() });
  const onBack = () => onDraft({ stage: 'choosing' });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape' && !event.isComposing) onBack();
    if (confirms(event) && valid && !disabled) onConfirm();
  };

  return (
    <>
      <div class="decision-form stack tight">
        <div class="row">
          <label class="grow strong" for={id}>
            {t('reason')}
          </label>
          <small id={`${id}-count`} class={length > max ? 'error' : 'muted'}>
            {!isLongEnough(reason) && `${t('reasonTooShort', String(min))} · `}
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
          onInput={(event) => onDraft({ reason: event.currentTarget.value })}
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
                onDraft({ reason: offered });
                box.current?.focus();
              }}
            >
              {!ready.includes(offered) && <History />}
              <span class="clipped">{offered}</span>
            </button>
          ))}
        </div>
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
    </>
  );
}
