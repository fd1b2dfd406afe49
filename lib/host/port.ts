import { once } from 'node:events';
import { createServer } from 'node:net';
import { codeOf, Failure, messageOf } from './failure';
import { portFile, rememberedPort } from './profile';
import type { StartFlags } from './start-flags';

/** Why the port cannot be served, if it cannot. */
async function obstacleAt(port: number): Promise<unknown> {
  const probe = createServer();
  try {
    await once(probe.listen(port, '127.0.0.1'), 'listening');
    await once(probe.close(), 'close');
    return undefined;
  } catch (error) {
    return error;
  }
}

export const portFailure = (port: number, error: unknown, advice = ''): Failure =>
  new Failure(
    codeOf(error) === 'EADDRINUSE'
      ? `Port ${port} is already in use. Stop what listens there, or choose another with --port.${advice}`
      : `Cannot listen on port ${port}: ${messageOf(error)}`,
  );

/** The port to ask the relay for. Even `--port 0` keeps the profile's own while that is free. */
export async function choosePort({
  port,
  profile,
}: Pick<StartFlags, 'port' | 'profile'>): Promise<number> {
  const wanted = port || (await rememberedPort(profile));
  if (!wanted) return 0;
  const obstacle = await obstacleAt(wanted);
  if (!obstacle) return wanted;
  if (port === 0) return 0;
  const advice = port ? '' : ` This profile remembers its port in ${portFile(profile)}.`;
  throw portFailure(wanted, obstacle, advice);
}
