import path from 'node:path';
import { type Command, Option } from 'commander';
import { Failure } from '../host/failure';
import { dataFolder, resolvePath } from '../host/folders';
import { z } from '../model/zod';

const Name = z
  .string()
  .trim()
  .normalize()
  .regex(/^[^\p{Cc}\p{Bidi_Control}]{1,100}$/u, 'must be 1 to 100 printable characters');

const Path = z.string().min(1, 'must not be empty').transform(resolvePath);

/** Hosts usually give up on a request after 60 s. */
const USUAL_WAIT_S = 50;

const PORT_RANGE = 'must be a whole number from 0 to 65535';

const Flags = z
  .object({
    profile: Path.default(() => path.join(dataFolder(), 'profile')),
    port: z
      .string()
      .trim()
      .regex(/^\d+$/, PORT_RANGE)
      .transform(Number)
      .pipe(z.number().max(65_535, PORT_RANGE))
      .optional(),
    headless: z.boolean().default(false),
    unattended: z.boolean().default(false),
    agent: z.array(Name).default([]),
    project: Name.optional(),
    json: z.boolean().default(false),
    connect: z
      .url({
        protocol: /^wss?$/,
        error: 'must be a WebSocket URL, such as ws://127.0.0.1:9222/devtools/browser/<id>',
      })
      .optional(),
    attach: z.boolean().default(false),
    wait: z
      .string()
      .trim()
      .regex(/^\d+(\.\d+)? ?s?$/, 'must be a number of seconds, such as 50')
      .transform(Number.parseFloat)
      .default(USUAL_WAIT_S),
    policy: Path.optional(),
    report: Path.optional(),
  })
  .refine(({ attach, connect }) => !(attach && connect), {
    path: ['attach'],
    error: 'finds the browser by itself, so leave out --connect',
  })
  .refine(({ attach, headless }) => !(attach && headless), {
    path: ['attach'],
    error: 'uses a browser with windows: give --unattended in place of --headless',
  })
  .transform(({ agent, ...flags }) => ({
    ...flags,
    agents: [...new Set(agent)],
    unattended: flags.unattended || flags.headless,
  }));

/** The flags of `start`, which `mcp` takes too. */
export type CommandFlags = z.infer<typeof Flags>;

export const profileOption = (): Option =>
  new Option('--profile <dir>', 'the browser profile (default: one in your data folder)');

/** The flags that mean something else to each command. */
const HELP = {
  start: {
    port: 'the port; 0 picks one (default: picked once for each profile)',
    agent: 'name the agent; repeat it for one endpoint each',
    project: 'the project that the agents work for',
    json: 'print JSON Lines',
  },
  mcp: {
    port: 'the port in {endpoint} (default: a free one)',
    agent: "name the agent (default: the host's name)",
    project: "name the project (default: the host's folder)",
    json: 'no effect: standard output carries only the protocol',
  },
};

export const waitOption = (): Option =>
  new Option(
    '--wait <seconds>',
    `answer "Still waiting" after this long; 0 never does (default: ${USUAL_WAIT_S})`,
  );

export function addStartFlags(command: Command, of: keyof typeof HELP): Command {
  const help = HELP[of];
  return command
    .addOption(profileOption())
    .option('--port <n>', help.port)
    .option('--headless', 'show no window; implies --unattended')
    .option('--unattended', 'nobody will answer, so park what would ask')
    .option('--agent <name>', help.agent, (name, earlier: string[] = []) => [...earlier, name])
    .option('--project <name>', help.project)
    .option('--policy <file>', 'load a policy file, frozen for the run')
    .option('--report <file>', 'write the report there, as Markdown, when the run ends')
    .option('--attach', 'work in the Chrome that you already use, and leave it running')
    .option('--connect <ws-url>', 'use a running Chrome, and leave it running')
    .option('--json', help.json);
}

/** Takes the options as commander gives them. */
export function parseStartFlags(options: unknown): CommandFlags {
  const parsed = Flags.safeParse(options);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) => `--${String(path[0])} ${message}`);
  throw new Failure(causes.join('\n'));
}
