import { homedir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { addStartFlags, parseStartFlags } from '../../../lib/cli/flags';

const flagsOf = (...args: string[]) =>
  parseStartFlags(addStartFlags(new Command(), 'start').parse(args, { from: 'user' }).opts());

afterEach(() => vi.unstubAllEnvs());

test('with no flags a person attends, in the profile of the data folder', () => {
  vi.stubEnv('XDG_DATA_HOME', '/data');
  expect(flagsOf()).toEqual({
    profile: path.join('/data', 'countersign', 'profile'),
    attach: false,
    headless: false,
    unattended: false,
    json: false,
    wait: 50,
    agents: [],
  });
});

test('--headless implies --unattended, and not the other way round', () => {
  expect(flagsOf('--headless')).toMatchObject({ headless: true, unattended: true });
  expect(flagsOf('--unattended')).toMatchObject({ headless: false, unattended: true });
});

test('--agent repeats, and a name is the same however it was typed', () => {
  const { agents } = flagsOf('--agent', ' Café ', '--agent=b', '--agent', 'Cafe\u0301');
  expect(agents).toEqual(['Café', 'b']);
});

test('paths become absolute, and a ~ that no shell expanded is the home folder', () => {
  expect(flagsOf('--profile', '~/p', '--policy', 'a b.json', '--report', '~r.md')).toMatchObject({
    profile: path.join(homedir(), 'p'),
    policy: path.resolve('a b.json'),
    report: path.resolve('~r.md'),
  });
});

test.each([
  ['0', 0],
  [' 9333 ', 9333],
  ['65535', 65_535],
])('--port %j is %d', (given, port) => {
  expect(flagsOf('--port', given).port).toBe(port);
});

test.each([
  ...['', 'abc', '-1', '80.5', '1e3', '65536'].map((port) => ['--port', port, 'from 0 to 65535']),
  ['--agent', ' ', 'printable'],
  ['--agent', 'a\u001b[2J', 'printable'],
  ['--project', 'a\u202eb', 'printable'],
  ['--profile', '', 'not be empty'],
  ['--connect', '9222', 'WebSocket URL'],
  ['--connect', 'http://127.0.0.1:9222', 'WebSocket URL'],
])('%s %j is rejected by name', (flag, value, cause) => {
  expect(() => flagsOf(`${flag}=${value}`)).toThrow(new RegExp(`^${flag} must .*${cause}`));
});
