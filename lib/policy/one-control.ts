// The terms that narrow a rule to one control, one form or one kind of request.
import type { Action, Kind } from '../model/action';
import type { Control, RuleTerms } from '../model/policy';
import { addressFits, patternFor } from './address-pattern';
import { chordKey } from './key-names';
import { callsIn, UNNAMED_CALL } from './requests/operation';

/** The kinds of action that each term can describe. */
export const KINDS_WITH = {
  control: ['click', 'type', 'key', 'select', 'drag', 'submit', 'upload', 'dialog'],
  keys: ['key'],
  address: ['submit', 'request', 'navigate'],
  operations: ['request'],
  reads: ['request'],
} as const satisfies Partial<Record<keyof RuleTerms, readonly Kind[]>>;

export const NARROW_TERMS = Object.keys(KINDS_WITH) as (keyof typeof KINDS_WITH)[];

export const tidied = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** "Like (12)" is still the same button at 13. Nobody types a page's curly quotes. */
const nameKey = (name = '') =>
  tidied(name.normalize('NFKC').replace(/\p{Cf}/gu, ''))
    .replace(/[‘’“”"]/g, "'")
    .replace(/(?<=\S) ?\(\d[\d., ]{0,12}k?\)$/i, '')
    .toLowerCase();

function controlOf(action: Action): Control | undefined {
  if (action.kind === 'dialog') return { role: action.type, name: action.message.text };
  if (!('target' in action)) return undefined;
  const { role, name, icon } = action.target;
  return { role, name, ...(icon && !name.trim() && { icon }) };
}

function destinationOf(action: Action): string | undefined {
  if (action.kind === 'submit') return action.form.destination;
  if (action.kind === 'navigate') return action.place.url;
  return action.kind === 'request' ? action.url : undefined;
}

function controlFits({ role, name, icon }: Control, given?: Control): boolean {
  if (!given || (role && role !== given.role?.toLowerCase())) return false;
  return nameKey(name) === nameKey(given.name) && nameKey(icon) === nameKey(given.icon);
}

/** A grant must name all that the action holds, and a restriction needs only one. */
function listFits(named: string[], given: string[], widely: boolean): boolean {
  const fits = given.map((each) =>
    named.some((name) => (widely ? name.toLowerCase() === each.toLowerCase() : name === each)),
  );
  return fits.includes(true) && (widely || !fits.includes(false));
}

export function fitsOneControl(rule: RuleTerms, action: Action): boolean {
  const { control, keys, address, operations } = rule;
  const widely = rule.verdict !== 'allow';
  const calls = callsIn(action.kind === 'request' ? action.operation : undefined);
  const given = controlOf(action);
  // A restriction that names no icon holds for every control with no name.
  if (given && widely && !control?.icon) given.icon = undefined;
  return (
    (!control || controlFits(control, given)) &&
    (!keys ||
      listFits(
        keys.map(chordKey),
        action.kind === 'key' ? action.keys.map(chordKey) : [],
        widely,
      )) &&
    (!address || addressFits(address, destinationOf(action) ?? '', widely)) &&
    (!operations || listFits(operations, calls, widely))
  );
}

/** The terms for this action's control and no other. Absent if they cannot be told. */
export function oneControlTerms(action: Action, site: string): Partial<RuleTerms> | undefined {
  const control = controlOf(action);
  if (action.kind === 'key') return { control, keys: action.keys };
  const address = patternFor(destinationOf(action) ?? '', site);
  if (action.kind === 'navigate') return address ? { address } : undefined;
  if (action.kind !== 'submit' && action.kind !== 'request') return { control };
  if (action.kind === 'submit') {
    // A form that a script handles goes nowhere, and its destination is only the page that shows it.
    if (!address || (action.form.scripted && control?.name)) return { control };
    // The buttons of one form do different things, as Comment and Close do.
    return action.target.role === 'form' ? { address } : { control, address };
  }
  const calls = callsIn(action.operation);
  if (!address || calls.includes(UNNAMED_CALL)) return undefined;
  return { methods: [action.method], address, operations: calls.length ? calls : undefined };
}
