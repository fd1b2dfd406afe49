// Which text is one site's private text, and whether an action takes it to another.
import type { Carried, Reading } from '../../model/carried';
import { parseUrl } from '../../model/plain-data';
import { shownValue } from '../../model/secrets';
import { partyOf } from '../site';
import { decodingsOf } from './decodings';
import { identifiersShownIn, identifiersSoughtIn } from './identifiers';
import type { Outgoing } from './outgoing';
import { type Print, printOf } from './prints';
import { ReadingMemory } from './reading-memory';
import { type Passage, runsFrom, runsIn } from './words';

const MOST_SHOWN = 10;
const SHOWN_LENGTH = 500;
const ADDRESS_IN_TEXT = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)]/g;

type Stretch = Pick<Passage, 'start' | 'end'>;

interface Facts {
  hasCookies: boolean;
  isAltered: boolean;
}

const linkPrint = (url: string) => printOf(parseUrl(url)?.href ?? url);
/** What stands in an address is known to that address's site. */
const idPrint = (id: Print, site = '') => printOf(`${id} of ${site}`);
const partnerPrint = (url: string) => printOf(`loads from ${partyOf(url)}`);

const printsSoughtIn = (text: string): Print[] =>
  decodingsOf(text).flatMap(({ text }) => [
    ...identifiersSoughtIn(text).map(({ print }) => print),
    ...runsIn(text),
  ]);

export class PrivateText {
  readonly memory = new ReadingMemory();

  /** Until the facts are known, all of it counts as private. */
  async read(reading: Reading, facts: Promise<Facts>): Promise<void> {
    const { memory } = this;
    const site = partyOf(reading.origin);
    if (!site) return;
    const text = reading.text.normalize();
    const [identifiers, words] = [
      identifiersShownIn(text),
      runsIn(text.replace(ADDRESS_IN_TEXT, '\n')),
    ];
    const all = [...identifiers, ...words];
    const { hasCookies, isAltered } = await facts.finally(memory.suspect(site, all));
    // What an agent may have written there excuses nothing.
    if (isAltered) return memory.add('altered', site, hasCookies ? all : []);

    const written = text.match(ADDRESS_IN_TEXT) ?? [];
    memory.add('links', site, [
      ...[...reading.links, ...written].map(linkPrint),
      ...written.flatMap((url) => identifiersShownIn(url).map((id) => idPrint(id, partyOf(url)))),
      ...reading.partners.map(partnerPrint),
    ]);
    const titles = reading.titles.flatMap((title) => runsIn(title.normalize()));
    let [own, open] = [all, titles];
    if (!hasCookies) [own, open] = [[], all];
    else if (reading.offersSignIn) [own, open] = [identifiers, words];
    memory.add('private', site, own);
    // An echo of what the site was given does not make that public.
    const given = memory.shelf('given', site);
    memory.add('open', site, given ? open.filter((print) => !given.has(print)) : open);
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
        memory.holds(['private', 'open', 'given'], print, to) ||
        memory.holds(['composed'], print) ||
        memory.holds(['links'], idPrint(print, to));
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
        ...runsFrom(text, sourceOfWords, isSearch).map((run) => ({
          ...run,
          what: 'words' as const,
        })),
        ...identifiersSoughtIn(text).flatMap((each) => {
          const from = sourceOf(each.print);
          return from ? { ...each, from } : [];
        }),
      ];
      const isInside = (inner: Stretch) =>
        found.some(
          (outer) => outer.what !== 'words' && outer.start <= inner.start && inner.end <= outer.end,
        );
      for (const { start, end, what, from } of found) {
        if (what === 'words' && isInside({ start, end })) continue;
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
