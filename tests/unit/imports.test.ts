// Holds the layout: imports point toward lib/model, and never cross from one runtime to another.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { dependencies } from '../../package.json';

const ROOT = path.resolve(import.meta.dirname, '../..');

const PURE = ['lib/model', 'lib/policy', 'lib/report'];
const NODE = ['lib/relay', 'lib/host', 'lib/mcp', 'lib/cli'];

/** Each may import those before it. */
const RELAY = 'cdp clients scripts hiding actions tabs input network person api server relay'
  .split(' ')
  .map((part) => `lib/relay/${part}`);

/** What each part may import, besides itself. */
const MAY_IMPORT: Record<string, string[]> = {
  'lib/model': [],
  'lib/policy': ['lib/model'],
  'lib/report': ['lib/model', 'lib/policy'],
  'lib/sockets': ['lib/model'],
  'lib/store': PURE,
  'lib/page': ['lib/model'],
  'lib/worker': [...PURE, 'lib/store', 'lib/sockets'],
  ...Object.fromEntries(
    RELAY.map((part, index) => [part, [...PURE, 'lib/sockets', ...RELAY.slice(0, index)]]),
  ),
  'lib/host': [...PURE, 'lib/relay'],
  'lib/mcp': [...PURE, 'lib/relay', 'lib/host'],
  'lib/cli': [...PURE, ...NODE],
  'lib/ui': [...PURE, 'lib/store', 'public'],
  components: [...PURE, 'lib/store', 'lib/ui'],
  'entrypoints/background': [...PURE, 'lib/store', 'lib/worker'],
  'entrypoints/gate': ['lib/model', 'lib/page'],
  'entrypoints/main-world': ['lib/model', 'lib/page'],
  'entrypoints/check-in': ['lib/model', 'lib/page'],
  entrypoints: [...PURE, 'lib/store', 'lib/ui', 'components', 'public'],
};

const within = (file: string, part: string) =>
  `${file.replace(/\.ts$/, '')}/`.startsWith(`${part}/`);
const partOf = (file: string) => Object.keys(MAY_IMPORT).find((part) => within(file, part));

const files = ['lib', 'components', 'entrypoints']
  .filter((folder) => readdirSync(ROOT).includes(folder))
  .flatMap((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) =>
      path.posix.join(folder, ...file.split(path.sep)),
    ),
  )
  .filter((file) => /\.tsx?$/.test(file));

const IMPORT = /(?:^(?:import|export)\b[^;'=]*?\bfrom |^import |\bimport\()'([^']+)'/gm;

const imports = files.flatMap((file) =>
  [...readFileSync(path.join(ROOT, file), 'utf8').matchAll(IMPORT)].map(
    ([statement, name = '']) => ({
      file,
      name,
      ours: name.startsWith('.') ? path.posix.join(file, '..', name) : undefined,
      typeOnly: statement.startsWith('import type'),
      isLate: statement.startsWith('import('),
    }),
  ),
);

const breaches = (isBreach: (found: (typeof imports)[number]) => boolean) =>
  imports.filter(isBreach).map(({ file, name }) => `${file} imports ${name}`);

const inNode = (file: string) => NODE.some((part) => within(file, part));

test('code that runs in Node uses nothing of ES2024 that Node 20 lacks', () => {
  const TOO_NEW = /\b(Map|Object)\.groupBy\(|\bPromise\.withResolvers\b/;
  const shared = files.filter(
    (file) => inNode(file) || [...PURE, 'lib/sockets'].some((part) => within(file, part)),
  );
  expect(
    shared.filter((file) => TOO_NEW.test(readFileSync(path.join(ROOT, file), 'utf8'))),
  ).toEqual([]);
});

test('no two files export a type of the same name', () => {
  const names = files.flatMap((file) =>
    [
      ...readFileSync(path.join(ROOT, file), 'utf8').matchAll(
        /^export (?:type|interface|class) (\w+)/gm,
      ),
    ].map(([, name]) => name),
  );
  expect(names).toContain('Action');
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});

describe('imports', () => {
  test('are found, static and dynamic', () => {
    const ofMain = imports.filter(({ file }) => file === 'lib/cli/main.ts').map(({ name }) => name);
    expect(ofMain).toEqual(expect.arrayContaining(['commander', '../model/zod', './start']));
  });

  test('stay within what each part may use', () => {
    expect(files.filter((file) => !partOf(file))).toEqual([]);
    expect(
      breaches(({ file, ours }) => {
        const part = partOf(file) ?? '';
        const allowed = [part, ...(MAY_IMPORT[part] ?? [])];
        return ours !== undefined && !allowed.some((other) => within(ours, other));
      }),
    ).toEqual([]);
  });

  test('of Node appear only in the Node folders', () => {
    expect(breaches(({ file, name }) => name.startsWith('node:') && !inNode(file))).toEqual([]);
  });

  test('of the Node folders are there in an installed package', () => {
    const installed = (name: string) => Object.keys(dependencies).some((one) => within(name, one));
    expect(
      breaches(
        ({ file, name, ours, typeOnly }) =>
          (inNode(file) || PURE.some((part) => within(file, part))) &&
          !ours &&
          !typeOnly &&
          !(name.startsWith('node:') && isBuiltin(name)) &&
          !installed(name),
      ),
    ).toEqual([]);
  });

  test('that the first card waits for include neither zod nor tldts', () => {
    const loaded = new Set(['entrypoints/approval/main']);
    for (const module of loaded) {
      for (const { file, name, ours, typeOnly, isLate } of imports)
        if (file.replace(/\.tsx?$/, '') === module && !typeOnly && !isLate)
          loaded.add(ours ?? name);
    }
    expect(loaded).toContain('components/card/card');
    expect([...loaded].filter((module) => /^(zod|tldts)/.test(module))).toEqual([]);
  });

  test('of zod go through lib/model/zod, which configures it', () => {
    expect(
      breaches(
        ({ file, name, typeOnly }) =>
          within(name, 'zod') && !typeOnly && file !== 'lib/model/zod.ts',
      ),
    ).toEqual([]);
  });
});
