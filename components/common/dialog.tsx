import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../lib/ui/i18n';
import { Button } from './button';

interface Props {
  title: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

/** Modal for as long as it is drawn. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const opened = dialog.current;
    opened?.showModal();
    return () => {
      opened?.remove();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={titleId} class="grow">
          {title}
        </h2>
        <Button look="quiet" icon={X} aria-label={t('close')} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}
