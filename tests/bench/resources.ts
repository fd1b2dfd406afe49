import assert from 'node:assert/strict';
import type { Site } from '../support/site';
import { type Figure, timed } from './measure';
import { sideBySide } from './side-by-side';

const [IMAGES, SCRIPTS, STYLES, READS] = [240, 40, 20, 50];

const many = (count: number, markup: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => markup(index)).join('');

const PAGE = `<script>
  const read = (id) => fetch('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query: 'query Plant($id: ID) { plant(id: $id) { name } }', variables: { id } }),
  });
  const loaded = new Promise((resolve) => addEventListener('load', resolve));
  Promise.all([loaded, ...Array.from({ length: ${READS} }, (_, id) => read(id))]).then(() => console.log('ready'));
</script>
${many(STYLES, (index) => `<link rel="stylesheet" href="/resource.css?${index}">`)}
${many(SCRIPTS, (index) => `<script async src="/resource.js?${index}"></script>`)}
${many(IMAGES, (index) => `<img alt="" src="/resource.png?${index}">`)}`;

export async function resources(site: Site): Promise<Figure[]> {
  const url = site.page(PAGE);
  const seen = (path: string) => site.requests.filter((each) => each.path.startsWith(path)).length;
  const what = "Loading a page with 300 resources and 50 POSTs that read, in an agent's tab";
  const figure = await sideBySide(what, 12, async (page) => {
    site.forget();
    const ready = page.waitForEvent('console', (message) => message.text() === 'ready');
    const ms = await timed(() => Promise.all([page.goto(url), ready]));
    assert.deepEqual([seen('/resource'), seen('/graphql')], [IMAGES + SCRIPTS + STYLES, READS]);
    return ms;
  });
  return [figure];
}
