import type { Action } from '../model/action';
import { parseUrl } from '../model/plain-data';
import { type ActionRecord, wasBegun } from '../model/record';
import type { Value } from '../model/value';

/** An action, with the requests that it sent to one site. */
export interface Departure {
  record: ActionRecord;
  requests: NonNullable<ActionRecord['requests']>;
}

export interface Destination {
  site: string;
  departures: Departure[];
}

export function requestsOf({ action, effect, requests = [] }: ActionRecord): Departure['requests'] {
  if (effect === 'read' || requests.length > 0) return requests;
  if (action.kind === 'request') return [{ method: action.method, url: action.url }];
  if (action.kind === 'navigate') return [{ method: 'GET', url: action.place.url }];
  if (action.kind === 'submit' && !action.form.scripted && action.form.method !== 'DIALOG')
    return [{ method: action.form.method, url: action.form.destination }];
  return [];
}

const hostOf = ({ url }: { url: string }) => parseUrl(url)?.host ?? '';

/** It handed values over, which may have left by a way that was not held. Opening a reply hands none. */
const mayHaveSent = ({ action, effect, because }: ActionRecord) =>
  !because.tried &&
  (action.kind === 'upload' || (effect === 'send' && carriedBy(action).length > 0));

/** What left the browser, by the site that it went to. The busiest comes first. */
export function departuresIn(records: ActionRecord[]): Destination[] {
  const bySite = new Map<string, Departure[]>();
  const causes = new Set(
    records.map(({ action }) => (action.kind === 'request' ? action.cause?.id : undefined)),
  );
  for (const record of records.filter(wasBegun)) {
    // Its request was judged by itself, and that record tells whether it left.
    if (causes.has(record.id) && record.action.kind !== 'request' && !record.requests?.length)
      continue;
    const requests = requestsOf(record);
    const sites = new Set(requests.map(hostOf));
    if (!sites.size && mayHaveSent(record)) sites.add(record.site);
    for (const site of sites) {
      const departure = { record, requests: requests.filter((each) => hostOf(each) === site) };
      if (!bySite.get(site)?.push(departure)) bySite.set(site, [departure]);
    }
  }
  return [...bySite]
    .map(([site, departures]) => ({ site, departures }))
    .sort((a, b) => b.departures.length - a.departures.length);
}

/** The values that an action took with it, without what is hidden or empty. A message's has no label. */
export function carriedBy(action: Action): { label?: string; value: Value }[] {
  const { message, fields: around = [] } = action.stakes ?? {};
  const fields = (action.kind === 'submit' ? action.fields : around)
    .filter(({ purpose }) => purpose !== 'hidden')
    .map(({ name, label = name, option, value }) => ({
      label,
      value: option ? { text: option } : value,
    }));
  const body = action.kind === 'request' ? action.fields : undefined;
  const values = message
    ? [
        ...message.recipients,
        ...[message.subject, message.body].flatMap((value) => (value ? { value } : [])),
      ]
    : (body?.map(({ name, value }) => ({ label: name, value })) ?? fields);
  return values.filter(({ value }) => value.text.trim());
}
