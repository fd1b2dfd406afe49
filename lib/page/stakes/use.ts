import type { Target } from '../../model/action';
import type { Deed } from '../caught-action';
import { closest, matches } from '../dom';
import { fieldAt, isMultiline } from './contents';
import { saysCommit, saysSave, saysSend } from './editor';
import { TICKS } from './question';
import type { Extent } from './subject';

/** How an action uses its control. */
export interface Use {
  reach: Extent;
  /** It is known to hand over what the fields around it hold. `maybe`: it is a command that may. */
  commits: boolean | 'maybe';
  sends: boolean;
  saves?: boolean;
}

const IN_PLACE: Use = { reach: 'row', commits: false, sends: false };

const leadsAway = ({ href, linkMethod, role }: Target, control: Element) =>
  !!href &&
  !linkMethod &&
  role === 'link' &&
  !/^javascript:|#$/.test(href) &&
  !closest(control, '[role=toolbar],[role=menu],[onclick],[data-confirm]');

function useOfControl(target: Target, control: Element): Use {
  const isPlainText =
    target.role === 'generic' &&
    getComputedStyle(control).cursor !== 'pointer' &&
    !matches(control, '[onclick],[tabindex]');
  if (fieldAt(control) || isPlainText || /^(tab|option|row|treeitem)$/.test(target.role))
    return IN_PLACE;
  const label = `${target.name} ${target.icon ?? ''}`;
  const commits = saysCommit(label);
  if (!commits && (leadsAway(target, control) || target.landmark === 'navigation')) return IN_PLACE;
  if (!commits && /^(new|compose)\b/i.test(target.name)) return IN_PLACE;
  const isTool =
    target.pressed !== undefined ||
    target.hasPopup ||
    closest(control, '[role=toolbar],[role=menu]');
  return {
    reach: 'list',
    commits: commits || (!isTool && 'maybe'),
    sends: saysSend(label),
    saves: saysSave(label),
  };
}

/** Absent for an action that has no stakes. */
export function useOf(deed: Deed, control: Element): Use | undefined {
  switch (deed.kind) {
    case 'click':
      return deed.gesture === 'right'
        ? { ...IN_PLACE, reach: 'selection' }
        : useOfControl(deed.target, control);
    case 'submit':
      return { reach: 'list', commits: true, sends: saysSend(deed.target.name) };
    case 'key': {
      const field = fieldAt(control);
      const enters = deed.keys.some((key) => /(?<!^Shift\+)Enter$|^(Control|Meta)\+s$/i.test(key));
      const isChord = deed.keys.some((key) => /^(Control|Meta|Alt)\+.*Enter$/.test(key));
      if (field && !matches(field, TICKS)) {
        const sends = isChord || (enters && isMultiline(field));
        return { reach: sends ? 'list' : 'row', commits: enters, sends };
      }
      const presses = deed.keys.every((key) => /^(Enter|Space)$/.test(key));
      return presses
        ? useOfControl(deed.target, control)
        : { reach: 'selection', commits: isChord, sends: isChord };
    }
    case 'select':
      // A menu of bulk actions. In a form, its button does the work.
      return { ...IN_PLACE, reach: deed.target.form ? 'row' : 'list' };
    case 'drag':
      return { ...IN_PLACE, reach: 'selection' };
    case 'upload':
      return { ...IN_PLACE, commits: 'maybe' };
    case 'type':
      return IN_PLACE;
    default:
      return undefined;
  }
}
