// `init` and `trust` as a person runs them: the built command, and a real terminal from script(1).
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { z } from '../../../lib/model/zod';

const CLI = path.resolve(import.meta.dirname, '../../../dist/cli.js');
const FILE = 'countersign.json';
const LOOSE = {
  rules: [
    { verdict: 'allow', site: 'localhost:3000', kinds: ['click', 'type'] },
    { verdict: 'deny', site: 'bank.example' },
  ],
  consents: [
    { effect: 'destroy', sites: ['staging.example'], expires: '2999-01-01' },
    { effect: 'destroy', sites: ['old.example'], expires: '2020-01-01' },
  ],
};

let home: string;
let project: string;

beforeEach(async () => {
  home = await mkdtemp(path.join(tmpdir(), 'countersign-commands-'));
  project = path.join(home, 'project');
  await mkdir(project);
});

afterEach(() => rm(home, { recursive: true }));

const options = () => ({
  cwd: project,
  env: { ...process.env, HOME: home, XDG_CONFIG_HOME: path.join(home, 'config') },
});
const cli = (args: string[], input = '') =>
  spawnSync(process.execPath, [CLI, ...args], { ...options(), input, encoding: 'utf8' });
const read = (file: string) => readFile(path.join(project, file), 'utf8');
const save = (policy: object) => writeFile(path.join(project, FILE), JSON.stringify(policy));

/** Of a harmless click that a rule allows, one that a rule denies, and deletions under each consent. */
function verdicts(): string[] {
  const lines = [
    ['Next', 'http://localhost:3000/'],
    ['Next', 'https://bank.example/'],
    ['Delete', 'https://staging.example/'],
    ['Delete', 'https://old.example/'],
  ].map(([name, url]) => JSON.stringify({ kind: 'click', role: 'button', name, url }));
  const { stdout } = cli(['explain', '--policy', FILE], lines.join('\n'));
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).verdict);
}

const UNTRUSTED = ['ask', 'deny', 'ask', 'ask'];

async function trustAtTerminal(keys: string, atPrompt?: () => Promise<void>) {
  const command = `"${process.execPath}" "${CLI}" trust ${FILE}`;
  const terminal = spawn('script', ['-qec', command, '/dev/null'], options());
  const closed = once(terminal, 'close');
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    screen += chunk;
  });
  try {
    await expect.poll(() => screen).toContain('Type yes');
    await atPrompt?.();
    terminal.stdin.write(keys);
    const [status] = await closed;
    return { status, screen };
  } finally {
    terminal.kill();
  }
}

describe('init', { timeout: 30_000 }, () => {
  test('writes a policy that allows nothing, only in the project, and states the limits', async () => {
    const { status, stdout } = cli(['init']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/MCP wrapper.*Cannot.*the relay\).*Cannot.*extension alone.*Cannot/s);
    expect((await readdir(home, { recursive: true })).sort()).toEqual([
      'project',
      'project/countersign.json',
      'project/countersign.schema.json',
    ]);
    expect(JSON.parse(await read(FILE))).toMatchObject({ mode: 'everything', rules: [] });
    expect(verdicts()).toEqual(['ask', 'ask', 'ask', 'ask']);
  });

  test('its schema takes a real policy and marks a misspelling', async () => {
    cli(['init']);
    const written = JSON.parse(await read(FILE));
    const schema = z.fromJSONSchema(JSON.parse(await read(written.$schema)));
    const takes = (policy: object) => schema.safeParse(policy).success;
    expect([written, LOOSE, {}].map(takes)).toEqual([true, true, true]);
    expect(takes({ blocked: [] })).toBe(false);
    expect(takes({ rules: [{ site: 'a.example' }] })).toBe(false);
    expect(takes({ rules: [{ verdict: 'deny', kinds: ['clik'] }] })).toBe(false);
  });

  test('overwrites nothing, and follows no link out of the project', async () => {
    await save(LOOSE);
    await symlink(path.join(home, 'outside'), path.join(project, 'countersign.schema.json'));
    expect(cli(['init']).stdout).toContain('countersign.json already exists');
    expect(await read(FILE)).toBe(JSON.stringify(LOOSE));
    expect(await readdir(home)).toEqual(['project']);
  });
});

describe('trust', { timeout: 30_000 }, () => {
  beforeEach(() => save(LOOSE));

  test('a piped yes trusts nothing', () => {
    const { status, stderr } = cli(['trust', FILE], 'yes\n');
    expect([status, stderr]).toEqual([1, expect.stringContaining('at a terminal')]);
    expect(verdicts()).toEqual(UNTRUSTED);
  });

  // The flags above are those of util-linux.
  describe.runIf(process.platform === 'linux')('at a terminal', () => {
    test('yes applies what the summary showed, until the file is edited', async () => {
      const { status, screen } = await trustAtTerminal('yes\r');
      expect(status).toBe(0);
      expect(screen).toMatch(
        /restricts.*deny any action on bank.example.*loosens.*allow click and type on localhost:3000.*destroy.*staging.example.*old.example.*lapsed/s,
      );
      expect(await readdir(path.join(home, 'config/countersign/trusted'))).toHaveLength(1);
      expect(verdicts()).toEqual(['allow', 'deny', 'allow', 'ask']);
      await save({ ...LOOSE, mode: 'risky' });
      expect(verdicts()).toEqual(UNTRUSTED);
    });

    test('a restriction that an edit took out is listed with what it loosens', async () => {
      await trustAtTerminal('yes\r');
      await save({});
      expect(verdicts()).toEqual(UNTRUSTED);
      const { screen } = await trustAtTerminal('yes\r');
      expect(screen).toMatch(/loosens.*no longer: deny any action on bank.example/s);
      expect(verdicts()).toEqual(['ask', 'ask', 'ask', 'ask']);
    });

    test.each([
      ['y', 'y\r'],
      ['Ctrl-C', '\u0003'],
      ['Ctrl-D', '\u0004'],
    ])('%s trusts nothing', async (_, keys) => {
      expect((await trustAtTerminal(keys)).status).toBe(1);
      expect(await readdir(home)).toEqual(['project']);
    });

    test('an edit made while the person reads is not trusted', async () => {
      await trustAtTerminal('yes\r', () => save({ ...LOOSE, mode: 'risky' }));
      expect(verdicts()).toEqual(UNTRUSTED);
    });
  });
});
