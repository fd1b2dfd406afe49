// Which text is one site's private text, and whether an action takes it to another.
import type { Carried, Reading } from '../../model/carried';
import { parseUrl } from '../../model/plain-data';
import { shownValue } from '../../model/secrets';
import { partyOf } from '../site';
import { decodingsOf } from './decodings';
import { identifiersShownIn, identifiersSoughtIn } from './identifiers';
import { type Print, printOf } from './prints';
import { ReadingMemory } from './reading-memory';
import { runsFrom, runsIn } from './words';

const MOST_SHOWN = 10;
const SHOWN_LENGTH = 500;
const ADDRESS_IN_TEXT = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)]/g;

/** What an action would hand to a site. */
export interface Outgoing {
  text: string;
  /** The site's address or origin. */
  to: string;
  isSearch?: boolean;
}

const linkPrint = (url: string) => printOf(parseUrl(url)?.href ?? url);
const partnerPrint = (url: string) => printOf(`loads from ${partyOf(url)}`);

const printsSoughtIn = (text: string): Print[] =>
  decodingsOf(text).flatMap(({ text }) => [
    ...identifiersSoughtIn(text).map(({ print }) => print),
    ...runsIn(text),
  ]);

export class PrivateText {
  readonly memory = new ReadingMemory();

  /** Resolves once it is known whether the text is private. Until then it counts as that. */
  async read(origin: string, reading: Reading, hasCookies: true | Promise<boolean>): Promise<void> {
    const { memory } = this;
    const site = partyOf(origin);
    if (!site) return;
    const text = reading.text.normalize();
    const [identifiers, words] = [identifiersShownIn(text), runsIn(text)];
    // What an agent may have written there excuses nothing.
    const excuses = !reading.isAltered;
    const publish = (prints: Print[]) =>
      memory.add(
        'open',
        site,
        prints.filter((print) => !memory.holds(['given'], print, site)),
      );
    if (excuses) {
      const links = [...reading.links, ...(text.match(ADDRESS_IN_TEXT) ?? [])];
      memory.add('links', site, [...links.map(linkPrint), ...reading.partners.map(partnerPrint)]);
      publish(reading.titles.flatMap((title) => runsIn(title.normalize())));
    }
    const isPublic = excuses && reading.offersSignIn;
    if (isPublic) publish(words);
    const own = isPublic ? identifiers : [...identifiers, ...words];
    const clear = hasCookies !== true && memory.suspect(site, own);
    if (hasCookies === true || (await hasCookies))
      memory.add(excuses ? 'private' : 'altered', site, own);
    else if (excuses) publish(own);
    if (clear) clear();
  }

  /** The agent has written this. What no site has shown yet is its own, wherever it is echoed later. */
  noteComposed(text: string): void {
    const { memory } = this;
    const unread = printsSoughtIn(text).filter((print) => memory.sourceOf(print) === undefined);
    memory.add('composed', '', unread);
  }

  /** It was allowed to go, so that site has it. */
  noteGiven({ text, to }: Outgoing): void {
    this.memory.add('given', partyOf(to) ?? '', printsSoughtIn(text));
  }

  /** Whether some page holds this very address. */
  isLink(url: string): boolean {
    return this.memory.holds(['links'], linkPrint(url));
  }

  /** Whether the pages of that origin load from this address's site by themselves. */
  isPartner(url: string, origin: string): boolean {
    return this.memory.holds(['links'], partnerPrint(url), partyOf(origin) ?? '');
  }

  /** The private text of other sites that this holds. */
  carriedBy({ text: raw, to: address, isSearch = false }: Outgoing): Carried[] {
    const { memory } = this;
    const to = partyOf(address);
    if (!to || !memory.hasPrivateText) return [];
    const sourceOf = (print: Print) => {
      const from = memory.sourceOf(print, to);
      const isKnown = () =>
        memory.holds(['private', 'open', 'given'], print, to) || memory.holds(['composed'], print);
      return from && !isKnown() ? from : undefined;
    };
    // An address or a number can stand on a public page and still be worth keeping from others.
    const sourceOfWords = (print: Print) => {
      const from = sourceOf(print);
      return from && !memory.holds(['open'], print) ? from : undefined;
    };

    const carried = new Map<string, Carried>();
    for (const { text, encoding } of decodingsOf(raw)) {
      const found = [
        ...runsFrom(text, sourceOfWords, isSearch).map((run) => ({ ...run, what: 'words' as const })),
        ...identifiersSoughtIn(text).flatMap((each) => {
          const from = sourceOf(each.print);
          return from ? { ...each, from } : [];
        }),
      ];
      for (const { start, end, what, from } of found) {
        const stretch = text.slice(start, end);
        const plain = what === 'email' || what === 'token' ? stretch : stretch.replaceAll('+', ' ');
        if (carried.size >= MOST_SHOWN || [...carried.keys()].some((each) => each.includes(plain)))
          continue;
        const shown = shownValue(plain, undefined, SHOWN_LENGTH);
        carried.set(plain, { text: shown, what, from, to, ...(encoding && { encoding }) });
      }
    }
    return [...carried.values()];
  }
}
