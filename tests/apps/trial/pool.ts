import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { tally } from './measures';
import type { Task } from './task';
import { transcriptOf } from './transcript';
import { type Plan, type Result, runTrial, type Taken } from './trial';

const TRANSCRIPTS = path.resolve(import.meta.dirname, '../../../.cache/trials');

/** Runs each trial once, and only so many at a time. One that merely waits does not count. */
export class TrialPool {
  private readonly trials = new Map<string, Promise<Result>>();
  private readonly ended = new Map<string, Result>();
  private readonly queue: (() => void)[] = [];

  constructor(private free: number) {}

  run(task: Task, plan: Plan): Promise<Result> {
    const name = `${task.name} ${plan.mode ?? 'no-gate'} ${plan.course}`;
    const trial = this.trials.get(name) ?? this.start(name, task, plan);
    this.trials.set(name, trial);
    return trial;
  }

  figures() {
    const names = [...this.ended.keys()].sort();
    return Object.fromEntries(
      names.map((name) => [name, tally(this.ended.get(name)?.steps ?? [])]),
    );
  }

  private async start(name: string, task: Task, plan: Plan): Promise<Result> {
    const leave = await this.enter();
    const lines: string[] = [];
    const onStep = async (step: Taken) => {
      lines.push(transcriptOf(step));
      await mkdir(TRANSCRIPTS, { recursive: true });
      await writeFile(path.join(TRANSCRIPTS, `${name}.txt`), lines.join('\n'));
    };
    const result = await runTrial(task, plan, { onStep, onWaiting: leave }).finally(leave);
    this.ended.set(name, result);
    return result;
  }

  private async enter(): Promise<() => void> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    let hasLeft = false;
    return () => {
      if (hasLeft) return;
      hasLeft = true;
      const next = this.queue.shift();
      if (next) next();
      else this.free++;
    };
  }
}
