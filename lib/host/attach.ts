import { cpSync } from 'node:fs';
import path from 'node:path';
import { socketTransport, type Transport } from '../relay/cdp/transport';
import { Failure, messageOf } from './failure';
import { extensionFolder } from './folders';
import { findOwnChromes, type OwnChrome } from './own-chrome';

export const CHROME_ASKS = 'Chrome’s question “Allow remote debugging?”';

const TURN_IT_ON = `No running Chrome has remote debugging turned on. In Chrome 144 or later, open chrome://inspect/#remote-debugging, turn on “Allow remote debugging for this browser instance”, and try again.
If that Chrome was started with --user-data-dir, give the same folder as --profile.`;

const DECLINED = `${CHROME_ASKS} was answered with no, so nothing was done. Trying again asks again.`;

function extensionFor({ inReach }: OwnChrome): string {
  if (!inReach) return extensionFolder();
  const copy = path.join(inReach, 'countersign', 'extension');
  cpSync(extensionFolder(), copy, { recursive: true });
  return copy;
}

/** Connects to the person's own Chrome, which first asks them, for as long as they take. */
export async function attach(
  profile: string,
  signal?: AbortSignal,
  onAsking?: () => void,
): Promise<{ transport: Transport; extension: string }> {
  for (const chrome of findOwnChromes(profile)) {
    const extension = extensionFor(chrome);
    let isAsking = false;
    const onReached = () => {
      isAsking = true;
      onAsking?.();
    };
    try {
      const transport = await socketTransport(chrome.url, { patient: true, signal, onReached });
      return { transport, extension };
    } catch (error) {
      signal?.throwIfAborted();
      const status = /server response: (\d+)/.exec(messageOf(error))?.[1];
      if (status === '403') throw new Failure(DECLINED);
      if (isAsking && !status) throw new Failure(`The browser closed during ${CHROME_ASKS}`);
      // The file is from before a crash, or from before debugging was turned off.
    }
  }
  throw new Failure(TURN_IT_ON);
}
