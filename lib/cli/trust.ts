import { createInterface } from 'node:readline';
import { Failure, messageOf } from '../host/failure';
import { readPolicy } from '../host/policy-file';
import { storeTrust } from '../host/trust-store';
import { visibleText } from '../model/visible-text';
import { summarisePolicy } from '../policy/files/summary';

const listed = (title: string, lines: string[]) =>
  [title, ...(lines.length ? lines : ['nothing']).map((line) => `  - ${line}`), ''].join('\n');

/** Ctrl-C and Ctrl-D answer nothing. */
async function ask(prompt: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt });
  try {
    terminal.prompt();
    for await (const line of terminal) return line;
    console.log();
    return '';
  } finally {
    terminal.close();
  }
}

export async function runTrust(file: string): Promise<void> {
  const { policy, earlier, bytes } = await readPolicy(file);
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Failure(
      'Nothing was trusted: a person must run this at a terminal, read the summary and type yes.',
    );
  }

  // What loosens comes last, so that a long list of restrictions cannot push it off the screen.
  const { loosens, restricts } = summarisePolicy(policy, Date.now());
  for (const line of earlier ? summarisePolicy(earlier, Date.now()).restricts : [])
    if (!restricts.includes(line)) loosens.push(`no longer: ${line}`);
  console.log(`${visibleText(policy.file)}${policy.trusted ? ' (already trusted)' : ''}\n`);
  console.log(listed('It restricts, trusted or not:', restricts));
  console.log(listed(`It loosens, once trusted (${loosens.length}):`, loosens));

  const answer = await ask('Type yes to trust this file as it is now: ');
  if (answer.trim().toLowerCase() !== 'yes')
    throw new Failure('Nothing was changed: the answer was not yes.');
  await storeTrust(policy.file, bytes).catch((error) => {
    throw new Failure(`Nothing was trusted: ${messageOf(error)}`);
  });
  console.log('Trusted. After any edit, what it loosens needs your trust again.');
}
