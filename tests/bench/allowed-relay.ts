import { launchChrome } from '../support/chrome';
import { Extension } from '../support/extension';
import { type CommandOptions, startCountersign } from '../support/relay';

/** A browser behind the relay, with a rule that allows ordinary work on the fixture site. */
export async function allowedRelay(options?: CommandOptions) {
  const chrome = await launchChrome({ extension: false });
  const relay = await startCountersign(['--connect', chrome.endpoint], options);
  const extension = await Extension.open(chrome.browser);
  await extension.addRule({ verdict: 'allow', site: '127.0.0.1', kinds: ['click', 'type'] });
  await extension.page.close();
  return { chrome, relay };
}
