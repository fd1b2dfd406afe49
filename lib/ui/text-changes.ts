import { diffWordsWithSpace } from 'diff';

export interface Stretch {
  /** `skipped` stands for unchanged text that is left out. */
  is: 'same' | 'removed' | 'added' | 'skipped';
  text: string;
}

/** Texts this short are read more easily side by side. */
const SHORT = 120;
/** Words kept on each side of a change. */
const CONTEXT = 8;
/** Past this many changed words the text was rewritten, and the search for a diff grows slow. */
const MOST_EDITS = 300;

function inContext(text: string, isFirst: boolean, isLast: boolean): Stretch[] {
  const words = text.match(/\s*\S{1,20}|\s+/gu) ?? [];
  const [from, to] = [isFirst ? 0 : CONTEXT, words.length - (isLast ? 0 : CONTEXT)];
  if (to - from < CONTEXT) return [{ is: 'same', text }];
  return [
    { is: 'same', text: words.slice(0, from).join('') },
    { is: 'skipped', text: words.slice(from, to).join('') },
    { is: 'same', text: words.slice(to).join('') },
  ];
}

/** The edits that make one long text of another. Absent when the two are better shown whole. */
export function textChanges(old: string, next: string): Stretch[] | undefined {
  if (old === next || Math.min(old.length, next.length) <= SHORT) return undefined;
  const parts = diffWordsWithSpace(old, next, { maxEditLength: MOST_EDITS });
  const kept = parts?.reduce(
    (sum, part) => sum + (part.added || part.removed ? 0 : part.value.length),
    0,
  );
  if (!parts || !kept || kept < Math.min(old.length, next.length) / 2) return undefined;
  return parts.flatMap(({ added, removed, value: text }, index): Stretch[] =>
    added || removed
      ? [{ is: added ? 'added' : 'removed', text }]
      : inContext(text, index === 0, index === parts.length - 1),
  );
}
