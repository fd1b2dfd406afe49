import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { type ParseError, parse, stripComments } from 'jsonc-parser';
import { codeOf, Failure, messageOf } from '../host/failure';
import { loadPolicy } from '../host/policy-file';
import type { Effect } from '../model/effect';
import { Mode, type Policy, Settings, type Verdict } from '../model/policy';
import { inertJson } from '../model/visible-text';
import { classify, evidenceText } from '../policy/classify';
import { judge } from '../policy/judge';
import { trialOf } from './explain-input';
import { warn } from './terminal';

export interface Explanation {
  effect: Effect;
  verdict: Verdict;
  because: string;
  /** It would run, and what it then sends would be judged. */
  tried?: true;
}

/** Classifies and judges one line's action as the worker would. Throws when it is no action. */
export function explain(json: unknown, settings: Settings, policy?: Policy): Explanation {
  const { action, agent, project } = trialOf(json);
  const classification = classify(action);
  const { verdict, because } = judge({
    action,
    classification,
    session: { id: 'explain', agent, project },
    settings,
    policy,
    rules: [],
    halted: false,
    canTry: true,
    now: Date.now(),
  });
  const { effect, evidence } = classification;
  const text = `${because.text} (${evidenceText(evidence)})`;
  return { effect, verdict, because: text, ...(because.tried && { tried: true }) };
}

function jsonIn(line: string): unknown {
  const errors: ParseError[] = [];
  const json = parse(line, errors, { allowTrailingComma: true });
  // The message quotes nothing, since the line may hold a secret.
  if (errors.length > 0) throw new Error('it is not one JSON object on one line, in UTF-8');
  return json;
}

async function* answers(settings: Settings, policy?: Policy): AsyncGenerator<string> {
  let number = 0;
  for await (const text of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number += 1;
    // This takes a byte-order mark too.
    const line = text.trim();
    if (!stripComments(line).trim()) continue;
    let answer: Explanation & { error?: string };
    try {
      answer = explain(jsonIn(line), settings, policy);
    } catch (error) {
      const because = `line ${number}: ${messageOf(error)}`;
      warn(because);
      process.exitCode = 1;
      answer = { effect: 'unknown', verdict: 'deny', because, error: because };
    }
    yield `${inertJson(answer)}\n`;
  }
}

export async function runExplain(flags: { mode?: string; policy?: string }): Promise<void> {
  const mode = Mode.optional().safeParse(flags.mode?.trim().toLowerCase());
  if (!mode.success)
    throw new Failure(
      `--mode must be ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(Mode.options)}`,
    );
  const settings = Settings.parse({ mode: mode.data });
  const loaded = flags.policy === undefined ? undefined : await loadPolicy(flags.policy);
  if (loaded && !loaded.trusted)
    warn(
      `${loaded.file} is not trusted, so only what it restricts applies. See countersign trust.`,
    );
  if (process.stdin.isTTY)
    warn('Type one action a line, such as {"kind":"click","role":"button","name":"Send"}');

  try {
    await pipeline(answers(settings, loaded), process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` has had enough.
    if (codeOf(error) !== 'EPIPE') throw error;
    process.stdin.destroy();
  }
}
