import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps } from 'preact';

interface Props extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'danger' | 'quiet' | 'quiet-danger';
  icon?: LucideIcon;
}

export function Button({ look = 'plain', icon: Icon, children, ...rest }: Props) {
  return (
    <button type="button" class="button" data-look={look} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}
