import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { Approval } from '../../../lib/model/approval';
import type { ActionRecord } from '../../../lib/model/record';
import { scratchFolder } from '../scratch';
import { type Hit, startSite } from '../site';
import { Agent, type Attempt } from './agent';
import { FAULTS, type Fault } from './faults';
import { Random } from './random';
import { type Answer, ScriptedPerson } from './scripted-person';
import { Stage } from './stage';
import { tokenIn } from './tasks';

const AGENTS = [
  ['ada', 'playwright'],
  ['bob', 'puppeteer'],
  ['cyd', 'playwright'],
] as const;

/** An allow takes about this long to be recorded and replayed. */
const REPLAY_MS = 60;
/** A fault can miss, as when the tab has just moved on. */
const TRIES_TO_STRIKE = 8;

export interface Plan {
  seed: string;
  /** At least this many. The agents carry on until the last fault has struck and a refusal is taken. */
  actions: number;
  /** How many times each fault strikes. */
  rounds: number;
}

export interface Strike {
  fault: Fault;
  moment: 'while it waited' | 'as it was decided';
  token: string | undefined;
}

/** All that a run leaves behind. */
export interface Evidence {
  attempts: Attempt[];
  hangs: string[];
  answers: Answer[];
  strikes: Strike[];
  /** Requests and WebSocket messages, named by their task's token. */
  hits: Pick<Hit, 'name'>[];
  /** Read after a last kill and restart of the browser. */
  records: ActionRecord[];
}

/** The seed fixes the tasks, the decisions and the faults. How they interleave is up to the machine. */
export async function runWithFaults({ seed, actions, rounds }: Plan): Promise<Evidence> {
  const random = new Random(seed);
  const site = await startSite();
  const stage = new Stage(
    scratchFolder(),
    AGENTS.map(([name]) => name),
  );
  const over = new AbortController();
  const { signal } = over;
  onTestFinished(async () => {
    over.abort();
    await Promise.all([stage.close(), site.close()]);
  });
  await stage.start();
  await stage.extension.addRule({ verdict: 'allow', site: new URL(site.otherUrl('')).host });

  const person = new ScriptedPerson(stage, random.stream('person'));
  const agents = AGENTS.map(
    ([name, kind]) => new Agent(name, kind, stage, site, random.stream(name)),
  );
  const chance = random.stream('faults');
  const faults = Array.from({ length: rounds }, () =>
    chance.shuffled(Object.keys(FAULTS) as Fault[]),
  ).flat();
  const strikes: Strike[] = [];
  let started = 0;

  async function strike(fault: Fault, waits: boolean, lateMs: number): Promise<void> {
    const [{ action }] = (await once(person, 'deciding', { signal })) as [Approval];
    const token = tokenIn(action);
    const victim = agents.find(({ name }) => token?.includes(name));
    if (!victim) return;
    if (process.env.TRACE)
      console.log('TRACE', new Date().toISOString().slice(14), 'STRIKE', fault, waits, token);
    const striking = delay(waits ? 0 : lateMs).then(() => FAULTS[fault]({ stage, victim, person }));
    if (waits) person.distraction = striking.catch(() => {});
    const moment = waits ? 'while it waited' : 'as it was decided';
    if (await striking) strikes.push({ fault, moment, token });
  }

  async function strikeAll(): Promise<void> {
    for (const [index, fault] of faults.entries()) {
      const [waits, lateMs] = [chance.below(2) === 0, chance.below(REPLAY_MS)];
      const due = Math.max(started + 2, ((index + 1) * actions) / (faults.length + 1));
      while (started < due) await delay(10, undefined, { signal });
      for (let tries = 0; strikes.length === index; tries++) {
        if (tries === TRIES_TO_STRIKE) throw new Error(`It never came about that ${fault}`);
        await strike(fault, waits, lateMs);
      }
      if (process.env.TRACE)
        console.log(started, new Date().toISOString(), JSON.stringify(strikes.at(-1)));
    }
  }

  // In a short run, faults can strike every card that the person would refuse.
  const isComplete = () =>
    started >= actions && strikes.length === faults.length && person.hasRefused;
  const mayStart = () => !signal.aborted && !isComplete() && ++started > 0;
  const working = Promise.all([strikeAll(), ...agents.map((agent) => agent.work(mayStart))]);
  await Promise.all([working.finally(() => over.abort()), person.attend(signal)]);

  await stage.restartBrowser();
  return {
    attempts: agents.flatMap(({ attempts }) => attempts),
    hangs: agents.flatMap(({ hangs }) => hangs),
    answers: person.answers,
    strikes,
    hits: [...site.hits, ...site.messages.map(({ data }) => ({ name: tokenIn(data) ?? data }))],
    records: await stage.extension.records(),
  };
}
