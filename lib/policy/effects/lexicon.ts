import { de } from '../words/de';
import { en } from '../words/en';
import { es } from '../words/es';
import { fr } from '../words/fr';
import { ja } from '../words/ja';
import type { Language, Part } from '../words/language';
import { zh } from '../words/zh';
import { cut, folded } from './normalise';

export const LANGUAGES = [en, fr, de, es, ja, zh];

export interface Sense {
  language: Language;
  part: Part;
  plural?: boolean;
}

export interface Lexicon {
  /** By a phrase's units, joined with spaces. */
  senses: Map<string, Sense[]>;
  /** Every beginning of a longer phrase. */
  beginnings: Set<string>;
  articles: Map<string, Language[]>;
}

const WEAKENED: Partial<Record<Part, Part>> = {
  destroys: 'mayDestroy',
  pays: 'mayPay',
  secures: 'maySecure',
  sends: 'maySend',
  acts: 'mayAct',
  removes: 'mayDestroy',
  ends: 'mayAct',
  changes: 'mayAct',
  starts: 'starts',
  edits: 'edits',
  looks: 'looks',
  opens: 'opens',
  picks: 'picks',
  grows: 'grows',
  shows: 'shows',
  delivers: 'delivers',
};

export const STAKES = [
  'loss',
  'money',
  'secret',
  'access',
  'person',
  'account',
  'audience',
  'shared',
  'message',
] as const satisfies Part[];
export const NOUNS: Part[] = [
  ...STAKES,
  'own',
  'basket',
  'screen',
  'erasable',
  'page',
  'thing',
  'capacity',
  'local',
];

/** The entries of a list, in each of their spellings. */
function entriesOf(list: string, { respellings = [] }: Language): string[][] {
  const respelt = respellings.reduce(
    (text, [letter, other]) => text.replaceAll(letter, other),
    list,
  );
  const spellings = [...new Set([list, respelt])].flatMap((text) => folded(text).split(','));
  return [...new Set(spellings)].map(cut);
}

function withEnding(units: string[], at: number, [from, to]: [string, string]): string[][] {
  const word = units.at(at) ?? '';
  if (!word.endsWith(from)) return [];
  return [units.with(at, word.slice(0, word.length - from.length) + to)];
}

/** The inflected forms of an entry, each with the sense that it has. */
function* formsOf(units: string[], sense: Sense): Generator<[string[], Sense]> {
  const { language, part } = sense;
  const weakened = WEAKENED[part];
  if (weakened) {
    for (const ending of language.imperatives ?? [])
      for (const form of withEnding(units, 0, ending)) yield [form, sense];
    for (const ending of language.weakImperatives ?? [])
      for (const form of withEnding(units, 0, ending))
        yield [form, units.length > 1 ? sense : { language, part: weakened }];
  } else if (NOUNS.includes(part)) {
    for (const ending of language.plurals ?? [])
      for (const at of units.length > 1 ? [0, -1] : [0])
        for (const form of withEnding(units, at, ['', ending]))
          yield [form, { ...sense, plural: true }];
  }
}

function compile(): Lexicon {
  const senses: Lexicon['senses'] = new Map();
  const beginnings = new Set<string>();
  const articles: Lexicon['articles'] = new Map();
  const add = (units: string[], sense: Sense) => {
    const key = units.join(' ');
    senses.set(key, [...(senses.get(key) ?? []), sense]);
    for (let end = 1; end < units.length; end++) beginnings.add(units.slice(0, end).join(' '));
  };

  for (const language of LANGUAGES)
    for (const article of entriesOf(language.words.article ?? '', language).flat())
      articles.set(article, [...(articles.get(article) ?? []), language]);

  const listed = LANGUAGES.flatMap((language) =>
    (Object.entries(language.words) as [Part, string][]).flatMap(([part, list]) => {
      const sense = { language, part };
      return entriesOf(list, language)
        .map((units) => ({ units: units.filter((unit) => !articles.has(unit)), sense }))
        .filter(({ units }) => units.length);
    }),
  );
  for (const { units, sense } of listed) add(units, sense);

  // A listed word keeps its own sense: "page" is not a form of "pagar".
  const inflected = listed
    .flatMap(({ units, sense }) => [...formsOf(units, sense)])
    .filter(([form, { language, plural }]) => {
      const taken = senses.get(form.join(' '));
      return (
        !taken ||
        (plural && taken.every((sense) => sense.language !== language || sense.part === 'reads'))
      );
    });
  for (const [form, sense] of inflected) add(form, sense);

  for (const language of LANGUAGES) {
    for (const sign of ['&', ',', ';']) add([sign], { language, part: 'joins' });
    add(['¤'], { language, part: 'money' });
  }
  return { senses, beginnings, articles };
}

let compiled: Lexicon | undefined;

export function lexicon(): Lexicon {
  compiled ??= compile();
  return compiled;
}
