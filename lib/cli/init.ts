import { writeFile } from 'node:fs/promises';
import { codeOf, Failure, messageOf } from '../host/failure';
import { z } from '../model/zod';
import { WrittenPolicy } from '../policy/files/file-schemas';

const POLICY_FILE = 'countersign.json';
const SCHEMA_FILE = 'countersign.schema.json';

const STRICTEST: z.input<typeof WrittenPolicy> = {
  $schema: `./${SCHEMA_FILE}`,
  mode: 'everything',
  rules: [],
  consents: [],
  blockedSites: [],
  budgets: {},
};

const GUIDE = `
Load it with --policy ${POLICY_FILE}. What it restricts always applies. What it loosens
applies only after you run: countersign trust ${POLICY_FILE}

What the gate can and cannot enforce

  countersign mcp (the MCP wrapper)
    Can:    all that the relay can; hold a tool call for as long as you take; ask before
            each call of a tool that it does not know.
    Cannot: see what such a tool does once it is allowed, or hold another MCP server's tools.

  countersign start (the relay)
    Can:    hold clicks, typing, submissions and uploads, closing tabs, dialogs, cookies and
            requests traced to the agent's script; pause the agent; keep it from the gate.
    Cannot: hold a request from a script written to hide who made it, or keep out a client
            that has the browser's own debugging port.

  The extension alone
    Can:    hold clicks, typing, submissions and uploads in a supervised tab.
    Cannot: load this file (use its options page), pause the agent, hold scripts that raise
            no event or a tab closed from outside, or keep out a client on a debugging port.

  No way of connecting stops an agent that moves the real mouse, an agent with a shell on your
  account (it can go around the browser and rewrite these files and your trust), data leaked
  through a URL that the agent opens, or a server that acts on a GET.`;

const schema = () => ({
  ...z.toJSONSchema(WrittenPolicy, { io: 'input', target: 'draft-7' }),
  title: 'Countersign policy',
  // VS Code reads these two, and would otherwise mark what the loader accepts.
  allowComments: true,
  allowTrailingCommas: true,
});

async function create(file: string, content: unknown, what: string): Promise<void> {
  try {
    // "wx" also fails on a link, which could lead out of the project.
    await writeFile(file, `${JSON.stringify(content, null, 2)}\n`, { flag: 'wx' });
    console.log(`Wrote ${file}, ${what}.`);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw new Failure(`Cannot write ${file}: ${messageOf(error)}`);
    console.log(`${file} already exists, and was left as it is.`);
  }
}

export async function runInit(): Promise<void> {
  await create(POLICY_FILE, STRICTEST, 'which allows nothing');
  await create(SCHEMA_FILE, schema(), 'its schema for editors');
  console.log(GUIDE);
}
