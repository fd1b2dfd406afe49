// Fingerprints of text. They are salted anew with each start, and never stored.

const [SALT_A = 0, SALT_B = 0] = crypto.getRandomValues(new Int32Array(2));
const HALF = 2 ** 32;
/** A full block is sorted into 8 bytes a print. */
export const BLOCK = 4096;

/** 52 bits, so that among a million prints a chance match is one in four billion. */
export type Print = number;

function joined(a: number, b: number): Print {
  const low = Math.imul(a ^ (a >>> 16), 0x85ebca6b) ^ Math.imul(b ^ (b >>> 13), 0xc2b2ae35);
  const high = Math.imul(b ^ (b >>> 16), 0x85ebca6b) ^ Math.imul(low ^ (low >>> 13), 0xc2b2ae35);
  return (high >>> 12) * HALF + (low >>> 0);
}

export function printOf(text: string): Print {
  let [a, b] = [SALT_A, SALT_B];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    a = Math.imul(a ^ code, 0x9e3779b1);
    b = Math.imul(b ^ code, 0x5f356495) ^ (a >>> 15);
  }
  return joined(a, b);
}

/** One print for each `length` prints in a row. */
export function printsOfRuns(prints: Print[], length: number): Print[] {
  const runs: Print[] = [];
  for (let start = 0; start + length <= prints.length; start++) {
    let [a, b] = [SALT_B, SALT_A];
    for (let at = start; at < start + length; at++) {
      const print = prints[at] ?? 0;
      a = Math.imul(a ^ (print % HALF), 0x9e3779b1) ^ (b >>> 15);
      b = Math.imul(b ^ (print / HALF), 0x5f356495) ^ (a >>> 15);
    }
    runs.push(joined(a, b));
  }
  return runs;
}

function holds(block: Float64Array, print: Print): boolean {
  let [low, high] = [0, block.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((block[middle] ?? 0) < print) low = middle + 1;
    else high = middle;
  }
  return block[low] === print;
}

export class PrintSet {
  /** The oldest comes first. */
  private readonly blocks: Float64Array[] = [];
  private readonly recent = new Set<Print>();

  get size(): number {
    return this.blocks.length * BLOCK + this.recent.size;
  }

  has(print: Print): boolean {
    return this.recent.has(print) || this.blocks.some((block) => holds(block, print));
  }

  /** Older blocks are not searched: text that is read again moves up, and outlasts them. */
  add(prints: Iterable<Print>): void {
    for (const print of prints) {
      if (this.recent.add(print).size < BLOCK) continue;
      this.blocks.push(Float64Array.from(this.recent).sort());
      this.recent.clear();
    }
  }

  dropOldest(): void {
    if (!this.blocks.shift()) this.recent.clear();
  }
}
