import { useState } from 'preact/hooks';
import type { AnyField, Arranged } from '../../lib/ui/arrange-fields';
import { counted, t } from '../../lib/ui/i18n';
import { Fold } from '../common/fold';
import { Foreign } from '../common/foreign';
import { Change } from './change';
import { ExactValue, Fact, FileLine } from './facts';

const SEARCHABLE_FROM = 15;

const mentions = ({ name, label, value, was, option, file }: AnyField, query: string) =>
  [name, label, value.text, was?.text, option, file?.name].some((text) =>
    text?.toLowerCase().includes(query),
  );

function FieldName({ field: { name, label, purpose, typed, was } }: { field: AnyField }) {
  return (
    <span title={name}>
      {label || name ? (
        <Foreign class="field-label" text={label || name} />
      ) : (
        <i class="muted">{t('noName')}</i>
      )}{' '}
      {purpose === 'hidden' && <span class="tag">{t('hiddenField')}</span>}
      {(typed || was) && !was?.text && (
        <span class="tag" data-tone="info">
          {t('typedField')}
        </span>
      )}
    </span>
  );
}

function FieldValue({ field: { value, was, option, file } }: { field: AnyField }) {
  if (file) return <FileLine file={file} />;
  const shown = option ? { text: option } : value;
  return (
    <>
      {was?.text || was?.secret ? <Change from={was} to={shown} /> : <ExactValue value={shown} />}
      {option && (
        <small class="block muted">
          {t('sentAs')} <ExactValue value={value} />
        </small>
      )}
    </>
  );
}

function FieldList({ fields }: { fields: AnyField[] }) {
  return (
    <dl>
      {fields.map((field, index) => (
        <Fact key={index} label={<FieldName field={field} />}>
          <FieldValue field={field} />
        </Fact>
      ))}
    </dl>
  );
}

/** Every field that would be sent, hidden ones too. A search looks in the fold as well. */
export function Fields({ of: { shown, folded } }: { of: Arranged }) {
  const [query, setQuery] = useState('');
  const sought = query.trim().toLowerCase();
  const all = [...shown, ...folded];
  const listed = sought ? all.filter((field) => mentions(field, sought)) : shown;
  if (all.length === 0) return null;
  return (
    <div class="form-fields">
      {all.length >= SEARCHABLE_FROM && (
        <div class="row">
          <p class="caption grow" aria-live="polite">
            {counted('fields', all.length)}
            {sought && ` · ${counted('fieldsFilteredOut', all.length - listed.length)}`}
          </p>
          <input
            type="search"
            aria-label={t('findField')}
            placeholder={t('findField')}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </div>
      )}
      {listed.length > 0 && <FieldList fields={listed} />}
      {!sought && folded.length > 0 && (
        <Fold
          summary={
            shown.length > 0
              ? counted('moreFields', folded.length)
              : counted('allFields', folded.length)
          }
        >
          <FieldList fields={folded} />
        </Fold>
      )}
    </div>
  );
}
