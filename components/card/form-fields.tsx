import { useState } from 'preact/hooks';
import type { Field } from '../../lib/model/value';
import { counted, t } from '../../lib/ui/i18n';
import { Foreign } from '../common/foreign';
import { ExactValue, Fact, FileLine } from './facts';

const SEARCHABLE_FROM = 15;

const mentions = ({ name, label, value, option, file }: Field, query: string) =>
  [name, label, value.text, option, file?.name].some((text) => text?.toLowerCase().includes(query));

function FieldName({ field }: { field: Field }) {
  return (
    <>
      <Foreign class="field-label" text={field.label || field.name} />{' '}
      {field.purpose === 'hidden' && <span class="tag">{t('hiddenField')}</span>}
      {field.label && field.label.toLowerCase() !== field.name.toLowerCase() && (
        <Foreign class="field-name" text={field.name} />
      )}
    </>
  );
}

/** Every field that the form would send, hidden ones too. */
export function FormFields({ fields }: { fields: Field[] }) {
  const [query, setQuery] = useState('');
  const sought = query.trim().toLowerCase();
  const shown = sought ? fields.filter((field) => mentions(field, sought)) : fields;
  return (
    <div class="form-fields">
      <div class="row">
        <p class="caption grow" aria-live="polite">
          {counted('fields', fields.length)}
          {sought && ` · ${counted('fieldsFilteredOut', fields.length - shown.length)}`}
        </p>
        {fields.length >= SEARCHABLE_FROM && (
          <input
            type="search"
            aria-label={t('findField')}
            placeholder={t('findField')}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        )}
      </div>
      <dl>
        {shown.map((field, index) => (
          <Fact key={index} label={<FieldName field={field} />}>
            {field.file ? <FileLine file={field.file} /> : <ExactValue value={field.value} />}
            {field.option && (
              <small class="block">
                <Foreign text={field.option} />
              </small>
            )}
          </Fact>
        ))}
      </dl>
    </div>
  );
}
