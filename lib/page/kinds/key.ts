import { maskOf } from '../../model/secrets';
import type { CaughtAction, Description } from '../caught-action';
import { secretIn } from '../describe/field';
import { fieldsIn, formOf, isSubmitButton } from '../describe/form';
import { describeSubmit } from '../describe/submit';
import { describeTarget, hrefOf } from '../describe/target';
import { focusedElement, is, isTextBox, rootOf, textOf } from '../dom';
import { focus, isCharacter, isShortcut, type Key, replayStrokes } from '../replay/keyboard';

function nameOfKey(key: Key): string {
  const name = key.key === ' ' ? 'Space' : key.key;
  return isCharacter(key) ? name : [...key.modifiers, name].join('+');
}

export function describeKeys(element: Element, keys: Key[]): Description {
  const isSecret = secretIn(element);
  const names = keys.map((key) =>
    isSecret && isCharacter(key) ? maskOf(nameOfKey(key)) : nameOfKey(key),
  );
  return {
    deed: { kind: 'key', target: describeTarget(element), keys: names },
    // Enter in a message box sends what the box holds.
    values: [keys.map(nameOfKey), textOf(element), hrefOf(element)],
  };
}

/** The submission that the browser would make of this key, following HTML's implicit submission. */
function submissionBy({ key }: Key, element: Element) {
  if (isSubmitButton(element) && (key === 'Enter' || key === ' ')) {
    return { form: element.form, submitter: element };
  }
  const submits = is(element, 'select')
    ? element.multiple || element.size > 1
    : is(element, 'input') && !/^(button|reset|file|color)$/.test(element.type);
  const form = submits && formOf(element);
  if (!form || key !== 'Enter') return undefined;
  const root = rootOf(form) as ParentNode;
  const submitter = [...root.querySelectorAll('button,input')].find(
    (b) => isSubmitButton(b) && b.form === form,
  );
  const boxes = fieldsIn(form).filter((field) => is(field, 'input') && isTextBox(field));
  return submitter || boxes.length === 1 ? { form, submitter } : undefined;
}

/** Pressing one of these twice means two presses. Any other key pressed twice is a retry. */
const addsUp = (key: Key) => !isShortcut(key) && !/^(Enter| |Escape|Delete)$/.test(key.key);

export function caughtKeys(
  element: Element,
  keys: [Key, ...Key[]],
): CaughtAction & { keys: Key[] } {
  const submission = submissionBy(keys[0], element);
  return {
    keys,
    element: submission?.submitter ?? submission?.form ?? element,
    describe: () =>
      submission?.form
        ? describeSubmit(submission.form, submission.submitter, 'enter')
        : describeKeys(element, keys),
    run(replay) {
      focus(element);
      return replayStrokes(
        replay,
        keys,
        () => focusedElement() === element && replay.isUnchanged(),
      );
    },
    merge(next: CaughtAction & { keys?: Key[] }) {
      const all: [Key, ...Key[]] = [...keys, ...(next.keys ?? [])];
      return next.keys && next.element === element && all.every(addsUp)
        ? caughtKeys(element, all)
        : undefined;
    },
  };
}
