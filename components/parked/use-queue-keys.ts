import { useLayoutEffect } from 'preact/hooks';

const CARD = '[data-parked]';

const cards = () => [...document.querySelectorAll<HTMLElement>(CARD)];

export function focusCard(id: string | undefined): void {
  const card = cards().find(({ dataset }) => dataset.parked === id);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: 'start' });
}

/** J and K move the focus among the cards. Each of `onCard`'s keys acts on the card that has it. */
export function useQueueKeys(onCard: Record<string, (id: string) => void>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const { target, ctrlKey, metaKey, altKey, repeat } = event;
      if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
      if (target.matches('textarea, input[type=text]')) return;
      const key = event.key.toLowerCase();
      const id = target.closest<HTMLElement>(CARD)?.dataset.parked;
      const ids = cards().map(({ dataset }) => dataset.parked);
      const step = { j: 1, k: -1 }[key];
      const act = id !== undefined && !repeat && onCard[key];
      if (step) focusCard(ids[Math.max(0, ids.indexOf(id) + step)]);
      else if (act) act(id);
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}
