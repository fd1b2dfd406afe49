import { Kind } from '../../lib/model/action';
import { type ActionRecord, Outcome } from '../../lib/model/record';
import { visibleText } from '../../lib/model/visible-text';
import { shownSite } from '../../lib/policy/site';
import { listAgents, listSites } from '../../lib/store/records';
import { agentName, shortId } from '../../lib/ui/format';
import { type MessageKey, t, word } from '../../lib/ui/i18n';
import type { RecordsView } from '../../lib/ui/record-filter';
import type { Query } from '../../lib/ui/route';
import { useLoaded } from '../../lib/ui/use-loaded';

interface Props {
  view: RecordsView;
  query: Query;
  /** The records in view, whose sessions are the ones on offer. */
  records: ActionRecord[];
  stamp: string;
  onChange(changes: Query): void;
}

type Options = [value: string, label: string][];

const asWritten = (values: string[]): Options => values.map((value) => [value, value]);

function SiteFilter(props: { value: string; known: string[]; onChange(site: string): void }) {
  return (
    <div class="field">
      <label for="filter-site">{t('site')}</label>
      <input
        id="filter-site"
        type="text"
        list="known-sites"
        placeholder={t('any')}
        spellcheck={false}
        autocomplete="off"
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      <datalist id="known-sites">
        {props.known.map((site) => (
          <option key={site} value={site} label={shownSite(site)} />
        ))}
      </datalist>
    </div>
  );
}

export function Filters({ view, query, records, stamp, onChange }: Props) {
  const [sites = [], agents = []] =
    useLoaded(() => Promise.all([listSites(), listAgents()]), 'names', stamp) ?? [];
  const outcomes = Outcome.options.filter((one) => view === 'audit' || one !== 'allowed-by-rule');

  const select = (key: MessageKey, offered: Options) => {
    const chosen = query[key] ?? '';
    const options = new Map([['', t('any')], ...offered]);
    if (!options.has(chosen)) options.set(chosen, chosen);
    return (
      <div class="field">
        <label for={`filter-${key}`}>{t(key)}</label>
        <select
          id={`filter-${key}`}
          value={chosen}
          onChange={(event) => onChange({ [key]: event.currentTarget.value || undefined })}
        >
          {[...options].map(([value, label]) => (
            <option key={value} value={value}>
              {visibleText(label)}
            </option>
          ))}
        </select>
      </div>
    );
  };
  const date = (key: 'from' | 'to') => (
    <label class="field">
      {t(key)}
      <input
        type="date"
        name={key}
        max="9999-12-31"
        value={query[key] ?? ''}
        onChange={(event) => onChange({ [key]: event.currentTarget.value })}
      />
    </label>
  );
  const tick = (key: string, label: string) => (
    <label class="row tight">
      <input
        type="checkbox"
        checked={!!query[key]}
        onChange={(event) => onChange({ [key]: event.currentTarget.checked ? '1' : undefined })}
      />
      {label}
    </label>
  );

  return (
    <search class="stack tight">
      <div class="filter-search">
        <input
          class="grow"
          type="search"
          aria-label={t('search')}
          placeholder={t('searchHint')}
          value={query.search ?? ''}
          onInput={(event) => onChange({ search: event.currentTarget.value || undefined })}
        />
        {tick('blocked', t('blockedOnly'))}
        {view === 'history' && tick('mine', t('decisionsOnly'))}
      </div>
      <div class="filters">
        {select(
          'outcome',
          outcomes.map((outcome) => [outcome, word('outcome', outcome)]),
        )}
        {select(
          'kind',
          Kind.options.map((kind) => [kind, word('kind', kind)]),
        )}
        <SiteFilter
          value={query.site ?? ''}
          known={sites}
          onChange={(site) => onChange({ site: site || undefined })}
        />
        {select('agent', asWritten(agents))}
        {select(
          'session',
          records.map(({ session }) => [
            session.id,
            `${shortId(session.id)} · ${agentName(session)}`,
          ]),
        )}
        <div class="dates">
          {date('from')}
          {date('to')}
        </div>
      </div>
    </search>
  );
}
