import { EyeOff, Paperclip, Scissors } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Target } from '../../lib/model/action';
import type { FileFacts, Value } from '../../lib/model/value';
import { fileSize } from '../../lib/ui/format';
import { counted, type MessageKey, roleWord, t, word } from '../../lib/ui/i18n';
import { Foreign } from '../common/foreign';

/** One row of a `<dl>`. */
export function Fact(props: { label: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="fact">
      <dt>{props.label}</dt>
      <dd>{props.children}</dd>
    </div>
  );
}

/** A row with no content is left out. */
export type Row = [label: MessageKey, content: ComponentChildren];

export function Rows({ rows }: { rows: Row[] }) {
  const filled = rows.filter(([, content]) => content);
  if (filled.length === 0) return null;
  return (
    <dl>
      {filled.map(([label, content], index) => (
        <Fact key={index} label={t(label)}>
          {content}
        </Fact>
      ))}
    </dl>
  );
}

export function ExactText({ text }: { text: string }) {
  return text ? <Foreign class="exact" text={text} /> : <i class="muted">{t('emptyValue')}</i>;
}

/** A value, with a note on whatever part of it is not shown. */
export function ExactValue({ value }: { value: Value }) {
  return (
    <>
      {(value.text || !value.omitted) && <ExactText text={value.text} />}
      {value.secret && (
        <small class="value-note">
          <EyeOff />
          {word('masked', value.secret)}
        </small>
      )}
      {value.omitted && (
        <small class="value-note" data-tone="warning">
          <Scissors />
          {counted('omitted', value.omitted)}
        </small>
      )}
    </>
  );
}

export function ExactList({ items }: { items: string[] }) {
  if (items.length === 0) return <i class="muted">{t('nothing')}</i>;
  return (
    <>
      {items.map((item, index) => (
        <div key={index}>
          <ExactText text={item} />
        </div>
      ))}
    </>
  );
}

export function Control({ target }: { target: Target }) {
  return (
    <>
      {target.name ? <ExactText text={target.name} /> : <i class="muted">{t('noName')}</i>}{' '}
      <Foreign class="tag" text={roleWord(target.role)} />{' '}
      {target.checked !== undefined && (
        <span class="tag">{t(target.checked ? 'nowChecked' : 'nowUnchecked')}</span>
      )}
    </>
  );
}

export function FileLine({ file }: { file: FileFacts }) {
  return (
    <div>
      <ExactText text={file.name} />
      <small class="value-note">
        <Paperclip />
        <span>
          <Foreign text={file.type || t('unknownType')} /> · {fileSize(file.size)}
        </span>
      </small>
    </div>
  );
}
