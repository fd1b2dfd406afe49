import type { ComponentChildren } from 'preact';
import { t } from '../../lib/ui/i18n';
import { Button } from './button';
import { Dialog } from './dialog';

interface Props {
  title: string;
  submitLabel: string;
  /** Stays in view beside the buttons. */
  summary?: ComponentChildren;
  error?: string;
  onSubmit(): void;
  onClose(): void;
  children: ComponentChildren;
}

export function FormDialog(props: Props) {
  const { title, submitLabel, summary, error, onSubmit, onClose, children } = props;
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div class="dialog-body stack">{children}</div>
        <div class="dialog-foot">
          {error ? (
            <p class="grow error" role="alert">
              {error}
            </p>
          ) : (
            <p class="grow">{summary}</p>
          )}
          <Button onClick={onClose}>{t('cancel')}</Button>
          <Button look="primary" type="submit">
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
