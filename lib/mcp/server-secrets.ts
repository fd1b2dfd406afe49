// Playwright MCP types a secret that the model only names, and keeps it out of its results.
// Ours must too, whatever field it goes into.

import { readFileSync } from 'node:fs';
import { parseArgs, parseEnv } from 'node:util';
import { Failure, messageOf } from '../host/failure';
import { z } from '../model/zod';

const Config = z.object({ secrets: z.record(z.string(), z.string()).optional() });

function read(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new Failure(`The server’s secrets could not be read, to mask them: ${messageOf(error)}`);
  }
}

/** It is JSON or else INI, where a secret is written `secrets.NAME = value`. */
function inConfig(text: string): (string | undefined)[] {
  if (text.trim().startsWith('{'))
    return Object.values(Config.parse(JSON.parse(text.trim())).secrets ?? {});
  const section = /^\[secrets\]\s*$([^[]*)/m.exec(text)?.[1] ?? '';
  const dotted = text.match(/(?<=^\s*secrets\.).*/gm) ?? [];
  return Object.values(parseEnv([section, ...dotted].join('\n')));
}

/** The values that this command line and environment give the server. With no command it is ours. */
export function serverSecrets(command: string[], env: NodeJS.ProcessEnv): string[] {
  const options = { secrets: { type: 'string' }, config: { type: 'string' } } as const;
  const { values } = parseArgs({ args: command.slice(1), options, strict: false });
  const isPlaywright = !command.length || command.some((word) => /playwright/i.test(word));
  if (!isPlaywright) return [];
  const secrets = values.secrets ?? env.PLAYWRIGHT_MCP_SECRETS_FILE;
  const config = values.config ?? env.PLAYWRIGHT_MCP_CONFIG;
  return [
    ...(typeof secrets === 'string' ? Object.values(parseEnv(read(secrets))) : []),
    ...(typeof config === 'string' ? inConfig(read(config)) : []),
  ].filter((text): text is string => Boolean(text));
}
