// Scores the reading of POSTs on published routes: npm run bench:routes -- [--misses]
import { Command } from 'commander';
import { scoreRoutes } from '../support/routes';

const flags = new Command('bench:routes')
  .option('--misses', 'list the routes that were misread, except in the APIs that are held out')
  .parse()
  .opts<{ misses?: boolean }>();

const scores = scoreRoutes();

function row(some: typeof scores) {
  const total = (list: 'reads' | 'writes' | 'unknownReads' | 'passedWrites') =>
    some.reduce((sum, api) => sum + api[list].length, 0);
  const known = total('reads') - total('unknownReads');
  return {
    'reads known': `${known}/${total('reads')}, ${((100 * known) / total('reads')).toFixed(1)}%`,
    'writes taken for reads': `${total('passedWrites')}/${total('writes')}`,
  };
}

for (const heldOut of [false, true]) {
  const group = scores.filter((api) => api.heldOut === heldOut);
  console.log(heldOut ? 'Held out' : 'Used in development');
  console.table({
    ...Object.fromEntries(group.map((api) => [api.name, row([api])])),
    all: row(group),
  });
}

if (flags.misses)
  for (const { name, unknownReads, passedWrites } of scores.filter((api) => !api.heldOut))
    console.log(
      `${name}\n  not known: ${unknownReads.join(' ')}\n  PASSED: ${passedWrites.join(' ')}`,
    );
