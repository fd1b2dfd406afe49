export interface Figure {
  what: string;
  value: number;
  /** The most that it may be. */
  target: number;
  unit: 'times' | 'ms';
  detail?: string;
}

const WARM_UP_ROUNDS = 3;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each contender. They take turns, and the order rotates, so that drift hits all alike. */
export async function interleaved(
  rounds: number,
  contenders: (() => Promise<number>)[],
): Promise<number[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    for (const turn of contenders.keys()) {
      const index = (round + turn) % contenders.length;
      const sample = await contenders[index]?.();
      if (round >= WARM_UP_ROUNDS) samples[index]?.push(sample ?? Number.NaN);
    }
  }
  return samples.map(median);
}

export function againstPlain(
  what: string,
  target: number,
  [gated = 0, plain = 0, control = 0]: number[],
): Figure {
  const detail = `${gated.toFixed(1)} ms against ${plain.toFixed(1)} ms; plain against plain ${(control / plain).toFixed(2)}`;
  return { what, value: gated / plain, target, unit: 'times', detail };
}
