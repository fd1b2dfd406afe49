import type { Browser } from 'puppeteer';

export const PASSWORD = 'Tr0ub&dor é"77x';
/** What every spelling of the password has in it. */
export const TRACE = /Tr0ub|77x/;

export const SIGN_IN = `<form method="post" action="/effect/in">
  <label>User <input name="user" value="ada"></label>
  <label>Password <input id="pw" name="pw" type="password" oninput="copy.value = value"></label>
  <input id="copy" name="f7" type="hidden">
  <label>Note <input id="note" name="note"></label>
  <button id="go">Continue</button>
  <button id="api" type="button"
    onclick="fetch('/effect/api', { method: 'POST', body: JSON.stringify({ p: pw.value }) })">Check</button>
</form>`;

/** The tab at this address, over the connection that plays the person. */
export const personsTab = async (browser: Browser, url: string) =>
  (await browser.waitForTarget((target) => target.url() === url)).asPage();
