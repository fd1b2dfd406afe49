// What makes actions "the same" in a chore: one control, on another item each time.
import type { Action } from '../../model/action';
import type { Likeness } from '../../model/permit-terms';

function labelOf(action: Action): string {
  if (action.kind === 'dialog') return action.message.text;
  if (action.kind === 'request')
    return [action.method, action.url.split(/[?#]/)[0], action.operation].filter(Boolean).join(' ');
  if (!('target' in action)) return '';
  const name = action.target.name || action.target.icon || '';
  return action.kind === 'key' ? `${action.keys.join(', ')}: ${name}` : name;
}

const wordsOf = (label: string) => label.split(/(?<=[ /])/);

/** "Delete invoice 12" is like "Delete invoice 13". A control with no name is like no other. */
export function likenessOf(action: Action, earlier: Action): Likeness | undefined {
  const { kind } = action;
  const [label, other] = [labelOf(action), labelOf(earlier)];
  if (!label || kind !== earlier.kind || action.place.origin !== earlier.place.origin)
    return undefined;
  if (label === other) return { kind, label };
  const [words, others] = [wordsOf(label), wordsOf(other)];
  const shared = words.slice(
    0,
    Math.max(
      0,
      words.findIndex((word, at) => word !== others[at]),
    ),
  );
  // Requests that differ before the end of their address are different calls.
  const least = kind === 'request' ? words.length - 1 : 1;
  return shared.length >= least ? { kind, label: shared.join(''), goesOn: true } : undefined;
}

/** "Delete Ada" is on Ada's row, and "Delete invoice 13" has its number. "Delete all" is neither. */
function namesOneItem(rest: string, action: Action): boolean {
  if (!('target' in action) || /^\W*\d+\W*$/.test(rest)) return true;
  const { items } = action.stakes ?? {};
  const name = rest.replace(/^[\p{P}\s]+|[\p{P}\s]+$/gu, '');
  return items?.of === 'row' && items.names.some(({ text }) => text.includes(name));
}

export function isLike({ kind, label, goesOn }: Likeness, action: Action): boolean {
  const own = labelOf(action);
  if (action.kind !== kind || !own.startsWith(label)) return false;
  return goesOn ? namesOneItem(own.slice(label.length), action) : own === label;
}
