const KEY = 'recentReasons';
const KEPT = 3;

export const recentReasons = (): string[] => JSON.parse(localStorage.getItem(KEY) ?? '[]');

export function rememberReason(reason: string): void {
  const reasons = [...new Set([reason, ...recentReasons()])];
  localStorage.setItem(KEY, JSON.stringify(reasons.slice(0, KEPT)));
}
