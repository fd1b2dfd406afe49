import type { ActionOf } from '../../model/action';
import type { CaughtAction, Description } from '../caught-action';
import { isSubmitButton } from '../describe/form';
import { describeSubmit, formStaysSame } from '../describe/submit';
import { controlAround, describeTarget, hrefOf, isControl } from '../describe/target';
import { isWithin } from '../dom';
import { type Press, replayPointer } from '../replay/pointer';

type Gesture = ActionOf<'click'>['gesture'];

export function gestureOf(button: number, count: number): Gesture {
  if (button) return button === 2 ? 'right' : 'middle';
  return count > 2 ? 'triple' : count > 1 ? 'double' : 'single';
}

const formSubmittedBy = (control: Element, gesture: Gesture) =>
  isSubmitButton(control) && gesture !== 'right' && gesture !== 'middle' ? control.form : null;

/** A click on a submit button is the submission itself. */
export function describeClick(
  control: Element,
  gesture: Gesture,
  modifiers: string[],
): Description {
  const form = formSubmittedBy(control, gesture);
  if (form) return describeSubmit(form, control, 'button');
  return {
    deed: { kind: 'click', target: describeTarget(control), gesture, modifiers },
    values: [gesture, modifiers, hrefOf(control)],
  };
}

export function caughtClick(press: Press): CaughtAction & { press: Press } {
  const { spot, counts } = press;
  const control = controlAround(spot.element);
  const count = Math.max(...counts);
  const gesture = press.isTouch ? 'tap' : gestureOf(press.button, count);
  return {
    press,
    element: control,
    checksAsItLands: true,
    describe() {
      const { deed, values } = describeClick(control, gesture, press.modifiers);
      // On a canvas or a map, a click somewhere else is another click.
      return { deed, values: isControl(control) ? values : [values, spot.offset] };
    },
    run(replay) {
      const form = formSubmittedBy(control, gesture);
      return replayPointer(replay, {
        // A double click would submit twice.
        press: form ? { ...press, counts: [1] } : press,
        reaches: (hit) =>
          controlAround(hit) === control ||
          (!isControl(controlAround(hit)) && isWithin(hit, control)),
        mayClick: form ? formStaysSame(form, control) : undefined,
      });
    },
    merge(next: CaughtAction & { press?: Press }) {
      const later = next.element === control ? next.press?.counts : undefined;
      return later?.[0] === count + 1
        ? caughtClick({ ...press, counts: [...counts, ...later] })
        : undefined;
    },
  };
}
