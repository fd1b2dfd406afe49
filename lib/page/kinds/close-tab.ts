import type { Step } from '../caught-action';

export const closeTabStep = (): Step => ({
  element: document.documentElement,
  describe: () => ({ deed: { kind: 'close-tab', closes: 'tab' }, values: null }),
  async run() {
    window.close();
    return true;
  },
});
