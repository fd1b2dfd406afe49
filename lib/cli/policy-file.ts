import { readFile, stat } from 'node:fs/promises';
import type { Policy } from '../model/policy';
import { visibleText } from '../model/visible-text';
import { WrittenPolicy } from '../policy/file-schemas';
import { MAX_FILE_LENGTH, readJson } from '../policy/json-file';
import { codeOf, Failure, messageOf } from './failure';
import { resolvePath } from './folders';
import { isTrusted } from './trust-store';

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

/** Reads the file once, so that the policy, its trust and `bytes` are all of one content. */
export async function readPolicy(given: string): Promise<{ policy: Policy; bytes: Uint8Array }> {
  const file = resolvePath(given);
  const { bytes, text } = await readText(file);
  const read = readJson(text, () => WrittenPolicy);
  if (!read.ok) {
    const { line, column, message } = read.fault;
    throw new Failure(`${visibleText(file)}:${line}:${column}: ${message}`);
  }
  const { mode, rules = [], consents = [], blockedSites = [], budgets = {} } = read.value;
  const trusted = await isTrusted(file, bytes);
  return { policy: { file, trusted, mode, rules, consents, blockedSites, budgets }, bytes };
}

export const loadPolicy = async (file: string): Promise<Policy> => (await readPolicy(file)).policy;
