import { expect, test } from 'vitest';
import { EditingCommands } from '../../../lib/relay/tabs/editing-commands';

const META = 4;
const keyDown = (key: string, modifiers: number, commands?: string[]) =>
  ({
    method: 'Input.dispatchKeyEvent',
    params: { type: 'rawKeyDown', key, modifiers, commands },
  }) as const;

test.each([
  ['z', META, ['undo'], ['undo']],
  ['Backspace', 0, ['deleteBackward'], ['deleteBackward']],
  ['Backspace', 0, ['selectAll', 'deleteBackward'], ['deleteBackward']],
  ['x', 0, ['selectAll'], undefined],
])('%s with modifiers %i and commands %j is replayed with %j', (key, modifiers, sent, replayed) => {
  const editing = new EditingCommands();
  editing.note(keyDown(key, modifiers, sent));
  expect(editing.paramsOf(keyDown(key, modifiers)).commands).toEqual(replayed);
});

test('a key that comes again with no commands has none', () => {
  const editing = new EditingCommands();
  editing.note(keyDown('z', META, ['undo']));
  editing.note(keyDown('z', META));
  expect(editing.paramsOf(keyDown('z', META)).commands).toBeUndefined();
});
