// What agents could read, by site, as a bounded number of fingerprints.
import { BLOCK, type Print, PrintSet } from './prints';

/** About 8 MB, or two thousand pages of five hundred words. */
export const MOST_PRINTS = 1_000_000;
const MOST_SHELVES = 500;

/**
 * `private`: the site showed it while the browser held its cookies. `altered`: the same, in a document that
 * an agent may have written to. `open`: the site shows it to anyone. `given`: an allowed action took it
 * there. `links`: the addresses that its pages hold. `composed`: the agent had it before any page showed it.
 */
export type ShelfKind = 'private' | 'altered' | 'open' | 'given' | 'links' | 'composed';

interface Shelf {
  kind: ShelfKind;
  site: string;
  prints: PrintSet;
}

const isSource = ({ kind }: Shelf) => kind === 'private' || kind === 'altered';

export class ReadingMemory {
  /** The one that was added to last comes last. */
  private shelves: Shelf[] = [];
  /** Read on sites whose cookies are still being looked up. Until then it counts as private. */
  private readonly undecided = new Set<{ site: string; prints: Print[] }>();

  get size(): number {
    return this.shelves.reduce((sum, { prints }) => sum + prints.size, 0);
  }

  get hasPrivateText(): boolean {
    return this.undecided.size > 0 || this.shelves.some(isSource);
  }

  shelf(kind: ShelfKind, site: string): PrintSet | undefined {
    return this.shelves.find((each) => each.kind === kind && each.site === site)?.prints;
  }

  add(kind: ShelfKind, site: string, prints: Print[]): void {
    if (prints.length === 0) return;
    const shelf = { kind, site, prints: this.shelf(kind, site) ?? new PrintSet() };
    shelf.prints.add(prints);
    this.shelves = [...this.shelves.filter((each) => each.prints !== shelf.prints), shelf];
    this.trim();
  }

  /** Counts these as the site's private text, until the returned function is called. */
  suspect(site: string, prints: Print[]): () => void {
    const shelf = { site, prints };
    this.undecided.add(shelf);
    return () => void this.undecided.delete(shelf);
  }

  /** On any site, unless one is named. */
  holds(kinds: ShelfKind[], print: Print, site?: string): boolean {
    return this.shelves.some(
      (each) =>
        kinds.includes(each.kind) && (site ?? each.site) === each.site && each.prints.has(print),
    );
  }

  /** A site, other than `except`, on which this is private text. */
  sourceOf(print: Print, except?: string): string | undefined {
    const source =
      this.shelves.find(
        (each) => isSource(each) && each.site !== except && each.prints.has(print),
      ) ?? [...this.undecided].find((each) => each.site !== except && each.prints.includes(print));
    return source?.site;
  }

  /** The fullest gives way, so that no site can crowd out another by showing much. */
  private trim(): void {
    while (this.size > MOST_PRINTS) {
      const fullest = this.shelves.reduce((a, b) => (b.prints.size > a.prints.size ? b : a));
      if (fullest.prints.size <= BLOCK) this.dropOne();
      else fullest.prints.dropOldest();
    }
    if (this.shelves.length > MOST_SHELVES) this.dropOne();
  }

  private dropOne(): void {
    const oldest = this.shelves.find((each) => !isSource(each)) ?? this.shelves[0];
    this.shelves = this.shelves.filter((each) => each !== oldest);
  }
}
