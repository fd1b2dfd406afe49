// Days as the person's own clock counts them.

export function startOfDay(at: number, daysLater = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

export function dayGroup(at: number, now: number): 'today' | 'yesterday' | 'earlier' {
  if (at >= startOfDay(now)) return 'today';
  return at >= startOfDay(now, -1) ? 'yesterday' : 'earlier';
}

/** The value of an `<input type="datetime-local">`. */
export const timeInputValue = (at: number): string =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** The value of an `<input type="date">`. */
export const dateInputValue = (at: number): string => timeInputValue(at).slice(0, 10);

/** When the day in a date input begins. Absent when the input holds no date. */
export function startOfInputDay(value = '', daysLater = 0): number | undefined {
  const at = /^\d{4}-\d\d-\d\d$/.test(value) ? Date.parse(`${value}T00:00`) : Number.NaN;
  return Number.isNaN(at) ? undefined : startOfDay(at, daysLater);
}
