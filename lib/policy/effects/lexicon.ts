import { de } from '../words/de';
import { en } from '../words/en';
import { es } from '../words/es';
import { fr } from '../words/fr';
import { ja } from '../words/ja';
import type { Language, Part } from '../words/language';
import { zh } from '../words/zh';
import { unitsOf } from './normalise';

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
export const NOUNS: Part[] = [...STAKES, 'own', 'screen', 'page', 'thing'];

const entriesOf = (list = '') => list.split(',').filter((entry) => entry.trim());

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
      for (const form of withEnding(units, 0, ending)) yield [form, { language, part: weakened }];
  } else if (NOUNS.includes(part)) {
    for (const ending of language.plurals ?? [])
      for (const at of units.length > 1 ? [0, -1] : [0])
        for (const form of withEnding(units, at, ['', ending]))
          yield [form, { ...sense, plural: true }];
  }
}

function compile(): Lexicon {
  const lexicon: Lexicon = { senses: new Map(), beginnings: new Set(), articles: new Map() };
  const { senses, beginnings, articles } = lexicon;
  for (const language of LANGUAGES)
    for (const article of entriesOf(language.words.article).flatMap(unitsOf))
      articles.set(article, [...(articles.get(article) ?? []), language]);

  const add = (units: string[], sense: Sense) => {
    const key = units.join(' ');
    senses.set(key, [...(senses.get(key) ?? []), sense]);
    for (let end = 1; end < units.length; end++) beginnings.add(units.slice(0, end).join(' '));
  };
  for (const language of LANGUAGES) {
    const listed: [string[], Sense][] = [];
    for (const [part, list] of Object.entries(language.words) as [Part, string][]) {
      if (part === 'article') continue;
      for (const entry of entriesOf(list)) {
        const respelt = (language.respellings ?? []).reduce(
          (text, [letter, other]) => text.replaceAll(letter, other),
          entry,
        );
        for (const spelling of new Set([entry, respelt]))
          listed.push([unitsOf(spelling).filter((u) => !articles.has(u)), { language, part }]);
      }
    }
    // A word that is listed keeps its own sense, though another word inflects to it.
    const taken = new Set(listed.map(([units]) => units.join(' ')));
    for (const [units, sense] of listed) {
      add(units, sense);
      for (const [form, its] of formsOf(units, sense))
        if (!taken.has(form.join(' '))) add(form, its);
    }
  }
  for (const language of LANGUAGES) {
    for (const sign of ['&', ',', ';']) add([sign], { language, part: 'joins' });
    add(['¤'], { language, part: 'money' });
  }
  return lexicon;
}

let compiled: Lexicon | undefined;

export function lexicon(): Lexicon {
  compiled ??= compile();
  return compiled;
}
