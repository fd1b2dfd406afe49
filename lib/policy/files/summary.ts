// What a person reads before trusting a policy file. Nothing that loosens is ever left out.

import { isGrave } from '../../model/effect';
import type { Consent, Mode, Policy, RuleTerms } from '../../model/policy';
import { isForPerson } from '../for-person';
import { futilityOf } from '../futility';
import { describeRule } from '../rules';
import { shownSite } from '../site';

const LOOSENS: Partial<Record<Mode, string>> = {
  risky: 'mode risky: read and write pass without asking, on every site',
  outgoing:
    'mode outgoing: read and write pass without asking, and a control that gives no evidence runs and only what it sends asks, on every site',
};

const lapsed = (expires: string | undefined, now: number) =>
  expires !== undefined && Date.parse(expires) <= now;

/** A Unicode name can pass for another, so its ASCII form stands beside it. */
const asciiNote = (site?: string) => (site && shownSite(site) !== site ? ` (${site})` : '');

function ruleLine(rule: RuleTerms, now: number): string {
  const { verdict, kinds, effects, tool, site, expires } = rule;
  const line = describeRule(rule) + asciiNote(site);
  if (lapsed(expires, now)) return `${line} [lapsed]`;
  if (verdict !== 'allow') return line;
  const notes = [
    futilityOf(rule) && 'does nothing',
    rule.reads && 'these pass in every mode, and are not recorded',
    !kinds && !effects && 'sends still ask',
    effects?.includes('send') && 'sends pass without asking',
    effects?.some(isGrave) && 'destroy, money and security still ask: only a consent lifts them',
    !tool && kinds?.includes('tool') && 'tools still ask: a rule must name one',
    kinds?.some((kind) => isForPerson({ kind })) && 'checkpoints and questions still ask',
    tool && 'the gate cannot see what a tool does',
  ].filter(Boolean);
  return notes.length ? `${line} [${notes.join('; ')}]` : line;
}

function consentLine({ effect, sites, expires }: Consent, now: number): string {
  const named = sites.map((site) => shownSite(site) + asciiNote(site)).join(', ');
  const line = `consent: let ${effect} pass without asking on ${named} until ${expires}`;
  return lapsed(expires, now) ? `${line} [lapsed: grants nothing]` : line;
}

export function summarisePolicy(
  { mode, rules, consents, blockedSites, budgets }: Policy,
  now: number,
): { loosens: string[]; restricts: string[] } {
  const ruleLines = (allow: boolean) =>
    rules.filter(({ verdict }) => (verdict === 'allow') === allow).map((r) => ruleLine(r, now));
  const budgetLines = (than: string) =>
    Object.entries(budgets).map(
      ([name, size]) => `a budget of ${size} ${name}, where that is ${than} than your setting`,
    );
  return {
    loosens: [
      ...(mode && LOOSENS[mode] ? [LOOSENS[mode]] : []),
      ...ruleLines(true),
      ...consents.map((consent) => consentLine(consent, now)),
      ...budgetLines('more'),
    ],
    restricts: [
      ...(mode === 'everything' ? ['mode everything: whatever no rule allows asks'] : []),
      ...ruleLines(false),
      ...blockedSites.map((site) => `block ${shownSite(site)}${asciiNote(site)}`),
      ...budgetLines('less'),
    ],
  };
}
