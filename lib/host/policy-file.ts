import { readFile, stat } from 'node:fs/promises';
import type { Policy } from '../model/policy';
import { visibleText } from '../model/visible-text';
import { WrittenPolicy } from '../policy/files/file-schemas';
import { MAX_FILE_LENGTH, readJson } from '../policy/files/json-file';
import { keepingRestrictions } from '../policy/files/restrictions';
import { codeOf, Failure, messageOf } from './failure';
import { resolvePath } from './folders';
import { trustIn } from './trust-store';

async function readText(file: string): Promise<{ bytes: Uint8Array; text: string }> {
  try {
    const found = await stat(file);
    if (!found.isFile()) throw new Error(`it is ${found.isDirectory() ? 'a folder' : 'no file'}`);
    if (found.size > MAX_FILE_LENGTH) throw new Error(`it is over ${MAX_FILE_LENGTH} bytes`);
    const bytes = await readFile(file);
    return { bytes, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch (error) {
    const causes: Record<string, string> = {
      ENOENT: 'it does not exist. `countersign init` writes one',
      ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8',
    };
    const cause = causes[String(codeOf(error))] ?? messageOf(error);
    throw new Failure(visibleText(`Cannot read the policy file ${file}: ${cause}.`));
  }
}

function policyIn(text: string, file: string, trusted: boolean): Policy {
  const read = readJson(text, () => WrittenPolicy);
  if (!read.ok) {
    const { line, column, message } = read.fault;
    throw new Failure(`${visibleText(file)}:${line}:${column}: ${message}`);
  }
  const { mode, rules = [], consents = [], blockedSites = [], budgets = {} } = read.value;
  return { file, trusted, mode, rules, consents, blockedSites, budgets };
}

/**
 * Reads the file once, so that the policy, its trust and `bytes` are all of one content.
 * `earlier` is the version that was trusted, if the file has been edited since.
 */
export async function readPolicy(
  given: string,
): Promise<{ policy: Policy; earlier?: Policy; bytes: Uint8Array }> {
  const file = resolvePath(given);
  const { bytes, text } = await readText(file);
  const { trusted, earlier } = await trustIn(file, bytes);
  return {
    policy: policyIn(text, file, trusted),
    earlier: earlier ? policyIn(earlier, `the trusted copy of ${file}`, false) : undefined,
    bytes,
  };
}

export async function loadPolicy(file: string): Promise<Policy> {
  const { policy, earlier } = await readPolicy(file);
  return earlier ? keepingRestrictions(policy, earlier) : policy;
}
