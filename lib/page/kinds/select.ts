import { shownLabel } from '../../model/secrets';
import type { Description } from '../caught-action';
import { describeTarget } from '../describe/target';

export function describeSelect(
  select: HTMLSelectElement,
  chosen: HTMLOptionElement[],
): Description {
  const current = [...select.selectedOptions];
  const labels = (options: HTMLOptionElement[]) => options.map(({ label }) => shownLabel(label));
  const exactly = (option: HTMLOptionElement) => [
    option.label,
    option.value,
    select.contains(option),
  ];
  return {
    deed: {
      kind: 'select',
      target: describeTarget(select),
      chosen: labels(chosen),
      replaces: labels(current),
    },
    values: [chosen.map(exactly), current.map(exactly)],
  };
}
