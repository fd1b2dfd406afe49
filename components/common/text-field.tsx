import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { isBareName, parseSite } from '../../lib/policy/site';
import { rich, t, word } from '../../lib/ui/i18n';
import { Foreign } from './foreign';

interface Props {
  label: string;
  value: string;
  type?: 'text' | 'datetime-local';
  placeholder?: string;
  autofocus?: boolean;
  hint?: ComponentChildren;
  error?: string;
  onChange(value: string): void;
}

export function TextField({ label, type = 'text', hint, error, onChange, ...input }: Props) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        id={id}
        type={type as 'text'}
        max={type === 'datetime-local' ? '9999-12-31T23:59' : undefined}
        spellcheck={false}
        autocomplete="off"
        aria-invalid={!!error}
        aria-describedby={`${id}-hint`}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <small id={`${id}-hint`} class={error ? 'error' : 'muted'} aria-live="polite">
        {error ?? hint}
      </small>
    </div>
  );
}

/** Shows the site back as it is understood, or says why it is none. */
export function SiteField(props: Props) {
  const parsed = props.value.trim() ? parseSite(props.value) : undefined;
  const understood = parsed?.ok && [
    rich('understoodAs', <Foreign class="site" text={parsed.shown} />),
    parsed.shown !== parsed.site && ` (${parsed.site})`,
    isBareName(parsed.site) && `. ${t('bareName')}`,
  ];
  return (
    <TextField
      {...props}
      placeholder="example.com"
      hint={understood || props.hint || t('siteHint')}
      error={parsed && !parsed.ok ? word('problem', parsed.cause) : props.error}
    />
  );
}
