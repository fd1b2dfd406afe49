// `npm run bench` runs every benchmark, and `npm run bench -- task frames` only those.
import { cpus } from 'node:os';
import { startSite } from '../support/site';
import { frames } from './frames';
import { history } from './history';
import { latency } from './latency';
import { memory } from './memory';
import { resources } from './resources';
import { stakes } from './stakes';
import { task } from './task';

const BENCHMARKS = { task, resources, frames, latency, memory, history, stakes };

const chosen = process.argv.slice(2);
const unknown = chosen.filter((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown.length) {
  console.error(
    `No benchmark is called ${unknown.join(' or ')}. There are: ${Object.keys(BENCHMARKS).join(', ')}.`,
  );
  process.exit(2);
}
const site = await startSite();
console.log(`${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.version}`);
for (const [name, run] of Object.entries(BENCHMARKS)) {
  if (chosen.length && !chosen.includes(name)) continue;
  for (const { what, value, target, unit, detail } of await run(site)) {
    const figure = `${value.toFixed(unit === 'times' ? 2 : 1)} ${unit}`;
    console.log(
      `${value <= target ? 'met ' : 'MISS'}  ${what}: ${figure} (at most ${target})${detail ? `; ${detail}` : ''}`,
    );
  }
}
await site.close();
