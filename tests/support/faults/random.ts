import { createHash } from 'node:crypto';

/** Each part of a run draws from a stream of its own, so that timing does not change what it draws. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  stream(name: string): Random {
    return new Random(`${this.seed}/${name}`);
  }

  below(bound: number): number {
    const hash = createHash('sha256')
      .update(`${this.seed}#${this.draws++}`)
      .digest();
    return hash.readUInt32BE() % bound;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
