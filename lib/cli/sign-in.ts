import { hasDisplay } from '../host/desktop';
import { Failure } from '../host/failure';
import { aborted, interruptionSignal } from '../host/interruption';
import { checkLaunch, launchForPerson } from '../host/launch';
import { createProfile } from '../host/profile';
import { parseUrl } from '../model/plain-data';

const IS_LOCAL = /^(localhost|127(\.\d+){3}|\[::1\])(?![\w.-])/i;

/** Takes an address as people type it into an address bar. */
export function signInAddress(given = ''): string {
  const typed = given.trim();
  if (!typed) return 'about:blank';
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(typed);
  const url = parseUrl(hasScheme ? typed : `${IS_LOCAL.test(typed) ? 'http' : 'https'}://${typed}`);
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new Failure(`${typed} is not a web address. Give one such as https://example.com/login.`);
}

export async function runSignIn(profile: string, given?: string): Promise<void> {
  const address = signInAddress(given);
  if (!hasDisplay())
    throw new Failure('There is no display (DISPLAY is not set), and signing in needs a window.');
  await checkLaunch({ profile, headless: false });
  await createProfile(profile);
  const signal = interruptionSignal();
  const browser = launchForPerson(profile, address);
  console.log('No agent can reach this browser. Sign in, then quit it or press Ctrl-C here.');
  const crash = await Promise.race([browser.exited, aborted(signal).then(browser.stop)]);
  if (crash && !signal.aborted) throw crash;
  console.log(`Your sign-ins are kept in ${profile}`);
}
