import type { CaughtAction } from '../caught-action';

export const caughtClose = (): CaughtAction => ({
  element: document.documentElement,
  describe: () => ({ deed: { kind: 'close-tab', closes: 'tab' }, values: null }),
  async run() {
    window.close();
    return true;
  },
});
