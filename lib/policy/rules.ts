import { Kind } from '../model/action';
import { Effect } from '../model/effect';
import { type Control, RuleTerms } from '../model/policy';
import { SOCKET_MESSAGE } from '../model/request';
import { visibleText } from '../model/visible-text';
import { parseAddress } from './address-pattern';
import { notADate, parseExpiry } from './expiry';
import { KINDS_WITH, NARROW_TERMS, tidied } from './one-control';
import { parseSite, type SiteCause, shownSite } from './site';

export type RuleCause =
  | SiteCause
  | 'no-site'
  | 'empty-list'
  | 'blank'
  | 'method'
  | 'methods-need-request'
  | 'tool-stands-alone'
  | 'address'
  | 'term-needs-kind'
  | 'reads'
  | 'expiry';

export type NormalisedRule =
  | { ok: true; rule: RuleTerms }
  | { ok: false; field: keyof RuleTerms; cause: RuleCause; message: string };

export const HTTP_METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
const WEBDAV_METHODS = ['PROPFIND', 'PROPPATCH', 'MKCOL', 'COPY', 'MOVE', 'LOCK', 'UNLOCK'];
const QUERY_METHODS = ['REPORT', 'SEARCH', 'QUERY'];
const METHODS = [...HTTP_METHODS, ...WEBDAV_METHODS, ...QUERY_METHODS, SOCKET_MESSAGE];

const orderedAs = <T>(all: readonly T[], some?: readonly T[]) =>
  some && all.filter((each) => some.includes(each));

const listed = (words: readonly string[], type: Intl.ListFormatType) =>
  new Intl.ListFormat('en-GB', { type }).format(words);

const problem = (field: keyof RuleTerms, cause: RuleCause, message: string): NormalisedRule => ({
  ok: false,
  field,
  cause,
  message,
});

/** Only the terms, in a fixed order: no id, use count or absent key. */
export const termsOf = (rule: RuleTerms): RuleTerms =>
  Object.fromEntries(
    RuleTerms.keyof().options.flatMap((key) => (rule[key] === undefined ? [] : [[key, rule[key]]])),
  ) as RuleTerms;

/** Puts the terms for one control into their stored form, and gives what is wrong with them. */
function normaliseNarrowing(rule: RuleTerms): NormalisedRule | undefined {
  let possible: readonly Kind[] = rule.kinds ?? Kind.options;
  for (const term of NARROW_TERMS.filter((each) => rule[each] !== undefined)) {
    const kinds: readonly Kind[] = KINDS_WITH[term];
    possible = possible.filter((kind) => kinds.includes(kind));
    if (!possible.length)
      return problem(
        term,
        'term-needs-kind',
        `"${term}" is only for ${listed(kinds, 'disjunction')}`,
      );
    if (possible.length === 1) rule.kinds ??= [...possible];
  }
  if (rule.control) {
    const [role, icon] = [rule.control.role, rule.control.icon].map((text) => tidied(text ?? ''));
    const name = tidied(rule.control.name);
    rule.control = {
      ...(role && { role: role.toLowerCase() }),
      name,
      ...(icon && !name && { icon }),
    };
  }
  // The space bar's key is a space.
  rule.keys &&= [
    ...new Set(rule.keys.map((key) => (/^(\w+\+)* $/.test(key) ? key : key.trim()))),
  ].sort();
  rule.operations &&= [...new Set(rule.operations.map(tidied))].sort();
  for (const list of ['keys', 'operations'] as const)
    if (rule[list]?.includes('')) return problem(list, 'blank', 'write a name, or leave it out');
  if (rule.address !== undefined) {
    const parsed = parseAddress(rule.address);
    if (!parsed.ok) return problem('address', 'address', parsed.message);
    rule.address = parsed.address;
  }
  if (rule.reads && (rule.verdict !== 'allow' || !rule.address || rule.effects))
    return problem(
      'reads',
      'reads',
      '"reads" is for an allow rule with an "address" and no "effects"',
    );
  return undefined;
}

/** Terms as a person wrote them, in the one form that is stored, or why they make no rule. */
export function normaliseRule(terms: RuleTerms): NormalisedRule {
  const rule = termsOf(terms);
  // Dropping an empty term would widen the rule, and keeping it would match nothing.
  for (const list of ['kinds', 'effects', 'methods', 'keys', 'operations'] as const)
    if (rule[list]?.length === 0)
      return problem(list, 'empty-list', 'name at least one, or leave the list out');
  for (const name of ['tool', 'agent', 'project'] as const) {
    rule[name] = rule[name]?.trim().normalize();
    if (rule[name] === '') return problem(name, 'blank', 'write a name, or leave it out');
  }

  if (rule.tool) {
    // A tool's effect is always unknown, so a rule that named another would never match.
    const missesIt = rule.effects && !rule.effects.includes('unknown');
    if (
      missesIt ||
      rule.site?.trim() ||
      rule.methods ||
      rule.kinds?.some((kind) => kind !== 'tool')
    )
      return problem(
        'tool',
        'tool-stands-alone',
        'a rule for a tool takes no site, effect or other kind',
      );
    rule.kinds = ['tool'];
    rule.site = undefined;
  } else if (rule.site !== undefined) {
    const parsed = parseSite(rule.site);
    if (!parsed.ok) return problem('site', parsed.cause, parsed.message);
    rule.site = parsed.site;
  } else if (rule.verdict === 'allow') {
    return problem('site', 'no-site', 'an allow rule needs a "site", or the name of a "tool"');
  }

  if (rule.methods) {
    const methods = rule.methods.map((method) => method.trim().toUpperCase());
    const unknown = methods.find((method) => !METHODS.includes(method));
    if (unknown !== undefined)
      return problem('methods', 'method', `"${visibleText(unknown)}" is not an HTTP method`);
    rule.methods = orderedAs(METHODS, methods);
    rule.kinds ??= ['request'];
    if (!rule.kinds.includes('request'))
      return problem('methods', 'methods-need-request', '"methods" needs the kind "request"');
  }

  const wrong = normaliseNarrowing(rule);
  if (wrong) return wrong;

  if (rule.expires !== undefined) {
    const expires = parseExpiry(rule.expires);
    if (!expires) return problem('expires', 'expiry', notADate(rule.expires));
    rule.expires = expires;
  }

  rule.kinds = orderedAs(Kind.options, rule.kinds);
  rule.effects = orderedAs(Effect.options, rule.effects);
  return { ok: true, rule: termsOf(rule) };
}

/** Equal for two rules exactly when they say the same. */
export function termsKey(terms: RuleTerms): string {
  const normalised = normaliseRule(terms);
  return JSON.stringify(normalised.ok ? normalised.rule : termsOf(terms));
}

export const sameTerms = (a: RuleTerms, b: RuleTerms): boolean => termsKey(a) === termsKey(b);

function describeControl({ role, name, icon }: Control): string {
  if (name) return `the ${role ?? 'control'} "${name}"`;
  return `any ${role ?? 'control'} with no name${icon ? ` and the icon "${icon}"` : ''}`;
}

/** One English clause, such as "allow click and type on localhost:3000". */
export function describeRule(rule: RuleTerms): string {
  const { verdict, site, kinds, effects, methods, tool, agent, project, expires } = rule;
  const { control, keys, address, operations, reads } = rule;
  const actions = kinds ? listed(kinds, 'conjunction') : 'any action';
  const words = [
    verdict === 'ask' ? 'ask about' : verdict,
    tool ? `the tool ${tool}` : actions,
    methods && `(${methods.join(', ')})`,
    keys && `(${keys.join(', ')})`,
    control && `at ${describeControl(control)}`,
    address && `to ${address}`,
    operations && `calling ${listed(operations, 'disjunction')}`,
    reads && 'as a read',
    site ? `on ${shownSite(site)}` : !tool && 'on any site',
    effects && `when its effect is ${listed(effects, 'disjunction')}`,
    agent && `for the agent ${agent}`,
    project && `in the project ${project}`,
    expires && `until ${expires}`,
  ];
  return visibleText(words.filter(Boolean).join(' '));
}
