import { EXTENSION_ID } from '../../model/names';
import { type Chrome, ROOT } from '../cdp/chrome';
import { onHiddenPage } from '../cdp/hidden-page';
import { EXTENSION_ORIGIN } from '../hiding/urls';

/** Puts the extension into a browser, and takes it out again without its rules and history going too. */
export class ExtensionLoader {
  private isOurs = false;

  constructor(private readonly chrome: Chrome) {}

  async load(path: string): Promise<void> {
    const { chrome } = this;
    if (await this.isEnabled()) return;
    // A lasting profile would go on running the worker of an earlier build. Records and rules stay.
    await onHiddenPage(chrome, (cdpSession) =>
      chrome.send(cdpSession, 'Storage.clearDataForOrigin', {
        origin: EXTENSION_ORIGIN,
        storageTypes: 'service_workers',
      }),
    );
    const { error } = await chrome.send(ROOT, 'Extensions.loadUnpacked', {
      path,
      enableInIncognito: true,
    });
    if (error) throw new Error(`Chrome did not load the extension in ${path}: ${error.message}`);
    if ((await this.isEnabled()) === false) await this.setEnabled(true);
    this.isOurs = true;
  }

  /**
   * Uninstalling would delete its storage, so it is switched off, and Chrome drops it at its next start.
   * It stays if it was there before, or is in use: by another relay, or to hold what a tab would send.
   */
  async unload(): Promise<void> {
    if (!this.isOurs) return;
    const { result } = await this.chrome.send(ROOT, 'Target.getTargets');
    if (result?.targetInfos.every(({ attached }) => !attached)) await this.setEnabled(false);
  }

  /** Undefined if Chrome does not list it. */
  private async isEnabled(): Promise<boolean | undefined> {
    const { result } = await this.chrome.send(ROOT, 'Extensions.getExtensions');
    return result?.extensions.find(({ id }) => id === EXTENSION_ID)?.enabled;
  }

  private setEnabled(on: boolean): Promise<void> {
    const { chrome } = this;
    return onHiddenPage(chrome, async (cdpSession) => {
      await chrome.send(cdpSession, 'Page.navigate', { url: 'chrome://extensions' });
      await chrome.send(cdpSession, 'Runtime.evaluate', {
        expression: `chrome.management.setEnabled('${EXTENSION_ID}', ${on})`,
        awaitPromise: true,
        userGesture: true,
      });
    });
  }
}
