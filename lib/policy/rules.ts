import { Kind } from '../model/action';
import { Effect } from '../model/effect';
import { RuleTerms } from '../model/policy';
import { visibleText } from '../model/visible-text';
import { notADate, parseExpiry } from './expiry';
import { parseSite, type SiteCause, shownSite } from './site';

export type RuleCause =
  | SiteCause
  | 'no-site'
  | 'empty-list'
  | 'blank'
  | 'method'
  | 'methods-need-request'
  | 'tool-stands-alone'
  | 'expiry';

export type NormalisedRule =
  | { ok: true; rule: RuleTerms }
  | { ok: false; field: keyof RuleTerms; cause: RuleCause; message: string };

export const HTTP_METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
const WEBDAV_METHODS = ['PROPFIND', 'PROPPATCH', 'MKCOL', 'COPY', 'MOVE', 'LOCK', 'UNLOCK'];
const METHODS = [...HTTP_METHODS, ...WEBDAV_METHODS];

const orderedAs = <T>(all: readonly T[], some?: readonly T[]) =>
  some && all.filter((each) => some.includes(each));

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

/** Terms as a person wrote them, in the one form that is stored, or why they make no rule. */
export function normaliseRule(terms: RuleTerms): NormalisedRule {
  const rule = termsOf(terms);
  // Dropping an empty term would widen the rule, and keeping it would match nothing.
  for (const list of ['kinds', 'effects', 'methods'] as const)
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

const listed = (words: readonly string[], type: Intl.ListFormatType) =>
  new Intl.ListFormat('en-GB', { type }).format(words);

/** One English clause, such as "allow click and type on localhost:3000". */
export function describeRule(rule: RuleTerms): string {
  const { verdict, site, kinds, effects, methods, tool, agent, project, expires } = rule;
  const actions = kinds ? listed(kinds, 'conjunction') : 'any action';
  const words = [
    verdict === 'ask' ? 'ask about' : verdict,
    tool ? `the tool ${tool}` : actions,
    methods && `(${methods.join(', ')})`,
    site ? `on ${shownSite(site)}` : !tool && 'on any site',
    effects && `when its effect is ${listed(effects, 'disjunction')}`,
    agent && `for the agent ${agent}`,
    project && `in the project ${project}`,
    expires && `until ${expires}`,
  ];
  return visibleText(words.filter(Boolean).join(' '));
}
