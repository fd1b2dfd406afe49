import type { RuleTerms } from '../../model/policy';
import type { z } from '../../model/zod';
import type { JudgedRule } from '../match';
import { NARROW_TERMS } from '../one-control';
import { termsOf } from '../rules';
import { WrittenPolicy, WrittenRules } from './file-schemas';
import { type Fault, readJson } from './json-file';

interface ImportedRules {
  rules: RuleTerms[];
  /** The parts of a policy file that are not rules, and so are not imported. */
  ignored: string[];
}

export type ParsedRules = ({ ok: true } & ImportedRules) | { ok: false; fault: Fault };

const FromList = WrittenRules.transform((rules) => ({ rules, ignored: [] }));

const FromObject = WrittenPolicy.extend({ rules: WrittenRules }).transform(
  ({ $schema, version, rules, ...rest }) => ({ rules, ignored: Object.keys(rest) }),
);

/** A rule for one session is left out: it must never reach a disk. */
export function exportRules(rules: readonly JudgedRule[]): string {
  const lasting = rules.filter(({ session }) => session === undefined).map(termsOf);
  // An older build refuses version 2, and reads version 1 whole.
  const isNarrow = lasting.some((rule) => NARROW_TERMS.some((term) => term in rule));
  return `${JSON.stringify({ version: isNarrow ? 2 : 1, rules: lasting }, null, 2)}\n`;
}

/** Reads an export, a bare list of rules or a policy file. One bad entry fails the whole. */
export function parseRulesFile(text: string): ParsedRules {
  const read = readJson(
    text,
    (value): z.ZodType<ImportedRules> => (Array.isArray(value) ? FromList : FromObject),
  );
  return read.ok ? { ok: true, ...read.value } : read;
}
