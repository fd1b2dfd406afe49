import { expect, test } from 'vitest';
import { switchesFor } from '../../../lib/host/launch';

const launch = { profile: '/profile', headless: false };

test('only root goes without the sandbox', () => {
  expect(switchesFor(launch, true)).toContain('--no-sandbox');
  expect(switchesFor(launch, false)).not.toContain('--no-sandbox');
});

test('the browser gets a pipe and no debugging port', () => {
  const debugging = switchesFor(launch, false).filter((one) =>
    one.startsWith('--remote-debugging'),
  );
  expect(debugging).toEqual(['--remote-debugging-pipe']);
});

test('a browser for signing in cannot be debugged', () => {
  const switches = switchesFor({ ...launch, signInAt: 'https://mail.example/' }, false);
  expect(switches.join(' ')).not.toMatch(/debugging|automation/);
  expect(switches.at(-1)).toBe('https://mail.example/');
});
