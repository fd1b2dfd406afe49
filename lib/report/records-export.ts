import Papa from 'papaparse';
import type { ActionRecord } from '../model/record';
import { inertJson, visibleText } from '../model/visible-text';
import { sentenceFor } from '../policy/sentence';

/** A spreadsheet trims spaces, and reads full-width signs as their plain forms. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

type Column = (record: ActionRecord) => string | undefined;

/** The two columns of prose, in another language. The others are for programs, and never change. */
export type CsvProse = Record<'action' | 'because', Column>;

const COLUMNS: Record<string, Column> = {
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
  values: ({ action: { kind, place, ...values } }) => inertJson(values),
};

const csvLine = (cells: string[]) =>
  `${Papa.unparse([cells], { quotes: true, escapeFormulae: FORMULA })}\r\n`;

/** The byte-order mark makes Excel read the file as UTF-8. */
export const CSV_HEADER = `\ufeff${csvLine(Object.keys(COLUMNS))}`;

export const csvRow = (record: ActionRecord, prose?: CsvProse): string =>
  csvLine(Object.values({ ...COLUMNS, ...prose }).map((read) => visibleText(read(record) ?? '')));

export const jsonLine = (record: ActionRecord): string => `${inertJson(record)}\n`;
