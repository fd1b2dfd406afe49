import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { parseStartFlags } from '../../../lib/cli/flags';
import { choosePort } from '../../../lib/host/port';
import { createProfile, portFile, rememberPort } from '../../../lib/host/profile';
import { scratchFolder } from '../../support/scratch';

async function profileWithBusyPort() {
  const profile = scratchFolder();
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  await createProfile(profile);
  await rememberPort(profile, port);
  return { profile, port };
}

test('a new profile leaves the choice to the system', async () => {
  expect(await choosePort(parseStartFlags({ profile: scratchFolder() }))).toBe(0);
});

test('a remembered port that is busy is an error, since clients are configured with it', async () => {
  const { profile, port } = await profileWithBusyPort();
  const choosing = choosePort(parseStartFlags({ profile }));
  await expect(choosing).rejects.toThrow(`Port ${port} is already in use`);
  await expect(choosing).rejects.toThrow(portFile(profile));
});

test('--port 0 never fails on a busy port', async () => {
  const { profile } = await profileWithBusyPort();
  expect(await choosePort(parseStartFlags({ profile, port: '0' }))).toBe(0);
});
