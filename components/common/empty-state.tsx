import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface Props {
  icon: LucideIcon;
  title: string;
  hint: string;
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, hint, children }: Props) {
  return (
    <div class="empty-state">
      <Icon />
      <h2>{title}</h2>
      <p class="muted">{hint}</p>
      {children}
    </div>
  );
}
