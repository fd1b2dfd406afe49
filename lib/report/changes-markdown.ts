// The lines for what was overwritten and what left. The caller brings the words of its language.
import type { ActionRecord } from '../model/record';
import type { Value } from '../model/value';
import { carriedBy, type Departure, type Destination } from './departures';
import { blockText, inlineText } from './markdown';
import type { Overwritten } from './overwritten';
import type { VisitedSite } from './visited';

const VALUE_LENGTH = 200;
const MOST_VALUES = 10;

export interface ChangeWords {
  sentence(record: ActionRecord): string;
  /** Leads to the old text. */
  was: string;
  omitted(characters: number): string;
}

const brief = (text: string) =>
  inlineText(text.length > VALUE_LENGTH ? `${text.slice(0, VALUE_LENGTH)}…` : text);

const quoted = ({ text }: Value) => `“${brief(text)}”`;

export function overwrittenLines({ record, label, was, now }: Overwritten, words: ChangeWords) {
  const { title, url } = record.action.place;
  const where = [label && `“${brief(label)}”`, title && `“${brief(title)}”`, brief(url)].filter(
    Boolean,
  );
  const cut = was.omitted ? [`  ${words.omitted(was.omitted)}`] : [];
  return [
    `- ${where.join(' · ')} → ${quoted(now)}. ${words.was}`,
    blockText(was.text),
    ...cut,
  ].join('\n');
}

function departure({ record, requests }: Departure, words: ChangeWords): string[] {
  const values = carriedBy(record.action);
  const details = [
    ...requests.map(({ method, url }) => `**${brief(method)}** ${brief(url)}`),
    ...values
      .slice(0, MOST_VALUES)
      .map(({ label, value }) => (label ? `“${brief(label)}”: ${quoted(value)}` : quoted(value))),
    ...(values.length > MOST_VALUES ? [`… (+${values.length - MOST_VALUES})`] : []),
  ];
  return [`  - ${inlineText(words.sentence(record))}`, ...details.map((line) => `    - ${line}`)];
}

export const destinationLines = ({ site, departures }: Destination, words: ChangeWords): string =>
  [
    `- **${inlineText(site) || '?'}**`,
    ...departures.flatMap((each) => departure(each, words)),
  ].join('\n');

export const visitedLines = ({ site, addresses }: VisitedSite): string =>
  [`- **${inlineText(site)}**`, ...addresses.map((address) => `  - ${brief(address)}`)].join('\n');
