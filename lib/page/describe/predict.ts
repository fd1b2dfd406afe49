import { isCharacter, isSelectAll, type Stroke } from '../replay/keyboard';

export interface Prediction {
  typed: string;
  removed: string;
  result: string;
}

const lastCharacter = (text: string) => [...text.slice(-2)].at(-1) ?? '';
const firstCharacter = (text: string) => [...text.slice(0, 2)][0] ?? '';
const dropEnd = (text: string, end: string) => text.slice(0, text.length - end.length);

/** What these strokes would do to a field, worked out without touching it. */
export function predict(
  before: string,
  [start, end]: [number, number],
  strokes: Stroke[],
): Prediction {
  let [left, selected, right] = [
    before.slice(0, start),
    before.slice(start, end),
    before.slice(end),
  ];
  let [typed, removed] = ['', ''];

  function replaceSelection(text: string): void {
    if (selected && !left && !right) [typed, removed] = ['', before];
    else removed += selected;
    [left, selected, typed] = [left + text, '', typed + text];
  }

  function moveTo(offset: number): void {
    const all = left + selected + right;
    [left, selected, right] = [all.slice(0, offset), '', all.slice(offset)];
  }

  for (const stroke of strokes) {
    if (!('key' in stroke)) replaceSelection(stroke.text);
    else if (isCharacter(stroke)) replaceSelection(stroke.key);
    else if (isSelectAll(stroke)) [left, selected, right] = ['', left + selected + right, ''];
    else if (selected && /^(Backspace|Delete)$/.test(stroke.key)) replaceSelection('');
    else if (stroke.key === 'Backspace') {
      const gone = lastCharacter(left);
      left = dropEnd(left, gone);
      if (typed.endsWith(gone)) typed = dropEnd(typed, gone);
      else removed = gone + removed;
    } else if (stroke.key === 'Delete') {
      const gone = firstCharacter(right);
      [removed, right] = [removed + gone, right.slice(gone.length)];
    } else if (stroke.key === 'ArrowLeft')
      moveTo(left.length - (selected ? 0 : lastCharacter(left).length));
    else if (stroke.key === 'ArrowRight')
      moveTo(left.length + (selected || firstCharacter(right)).length);
    else if (stroke.key === 'Home') moveTo(left.lastIndexOf('\n') + 1);
    else if (stroke.key === 'End')
      moveTo(left.length + selected.length + `${right}\n`.indexOf('\n'));
  }
  return { typed, removed, result: left + selected + right };
}
