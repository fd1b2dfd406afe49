import { CircleAlert, CircleCheck } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { currentToast } from '../../lib/ui/toast';

const SHOWN_MS = { done: 3000, problem: 8000 };

export function Toasts() {
  const toast = currentToast.value;
  useEffect(() => {
    if (!toast) return;
    const timer = setTimeout(() => {
      currentToast.value = undefined;
    }, SHOWN_MS[toast.tone]);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div class="toasts" role="status">
      {toast && (
        <p class="toast" data-tone={toast.tone}>
          {toast.tone === 'done' ? <CircleCheck /> : <CircleAlert />}
          {toast.text}
        </p>
      )}
    </div>
  );
}
