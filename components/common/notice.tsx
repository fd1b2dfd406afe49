import { Info, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface Props {
  tone: 'info' | 'warning' | 'danger';
  icon?: LucideIcon;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone, icon, action, children }: Props) {
  const Icon = icon ?? (tone === 'info' ? Info : TriangleAlert);
  return (
    <div class="notice" data-tone={tone}>
      <Icon />
      <div class="grow">{children}</div>
      {action}
    </div>
  );
}
