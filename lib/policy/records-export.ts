import Papa from 'papaparse';
import type { ActionRecord } from '../model/record';
import { visibleText } from '../model/visible-text';
import { sentenceFor } from './sentence';

/** A spreadsheet trims spaces, and reads full-width signs as their plain forms. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** JSON leaves these raw, and a terminal or an editor would act on them. */
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

const jsonOf = (value: unknown) =>
  JSON.stringify(value).replace(
    UNSAFE_IN_JSON,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const COLUMNS: Record<string, (record: ActionRecord) => string | undefined> = {
  time: ({ at }) => new Date(at).toISOString(),
  outcome: ({ outcome }) => outcome,
  kind: ({ action }) => action.kind,
  effect: ({ effect }) => effect,
  site: ({ site }) => site,
  action: ({ action }) => sentenceFor(action),
  reason: ({ reason }) => reason,
  answer: ({ answer }) => answer,
  step: ({ because }) => because.step,
  because: ({ because }) => because.text,
  rule: ({ because }) => because.ruleId,
  always: ({ always }) => always,
  cause: ({ cause }) => cause,
  agent: ({ session }) => session.agent,
  client: ({ session }) => session.client,
  project: ({ session }) => session.project,
  session: ({ session }) => session.id,
  run: ({ session }) => session.run,
  url: ({ action }) => action.place.url,
  id: ({ id }) => id,
  values: ({ action: { kind, place, ...values } }) => jsonOf(values),
};

const csvLine = (cells: string[]) =>
  `${Papa.unparse([cells], { quotes: true, escapeFormulae: FORMULA })}\r\n`;

/** The byte-order mark makes Excel read the file as UTF-8. */
export const CSV_HEADER = `\ufeff${csvLine(Object.keys(COLUMNS))}`;

export const csvRow = (record: ActionRecord): string =>
  csvLine(Object.values(COLUMNS).map((read) => visibleText(read(record) ?? '')));

export const jsonLine = (record: ActionRecord): string => `${jsonOf(record)}\n`;

export const recordsToCsv = (records: readonly ActionRecord[]): string =>
  CSV_HEADER + records.map(csvRow).join('');

export const recordsToJsonLines = (records: readonly ActionRecord[]): string =>
  records.map(jsonLine).join('');
