import { expect, test } from 'vitest';
import { click, useFakeClock, World } from './world';

useFakeClock();

test.each([
  ['Two', true],
  ['Delete project', false],
])('a card whose second step clicks "%s" offers "always": %s', async (name, offered) => {
  const world = new World();
  const session = world.connect('a');
  world.gate.batch(session, true);
  await world.act(click('One'), { session: 'a' });
  await world.act(click(name), { session: 'a' });
  world.gate.batch(session, false);
  expect(world.gate.approvals().map(({ alwaysRule }) => !!alwaysRule)).toEqual([offered]);
});
