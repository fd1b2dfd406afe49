// A client that intercepts a request is shown it masked, and may hand parts of it back.

import type { Protocol } from 'devtools-protocol';
import { MASK } from '../../model/secrets';
import { z } from '../../model/zod';
import type { Command } from '../cdp/command';
import { Recent } from '../cdp/waiting';
import type { SecretMask } from './secret-mask';

const MASKS = new RegExp(`${MASK}|${encodeURIComponent(MASK)}`, 'g');
/** The name that a value goes by, as in `password=` or `"pin": "`. */
const NAME_BEFORE = /[\w.%-]{0,100}(?=\W{0,10}$)/;

const Echo = z.object({
  requestId: z.string(),
  url: z.string().optional(),
  postData: z.string().optional(),
  headers: z.array(z.object({ name: z.string(), value: z.string() })).optional(),
});

const nameAt = (text: string, at: number) =>
  NAME_BEFORE.exec(text.slice(Math.max(0, at - 110), at))?.[0] ?? '';

const bodyOf = ({ postDataEntries = [] }: Protocol.Network.Request) =>
  Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));

export class MaskedRequests {
  private readonly paused = new Recent<string, Protocol.Network.Request>(1000);

  constructor(private readonly secrets: Pick<SecretMask, 'inText' | 'inBase64' | 'hiddenIn'>) {}

  /** Each message to the client, before it is masked. */
  note(message: { method?: string; params?: unknown }): void {
    if (message.method !== 'Fetch.requestPaused') return;
    const { requestId, request } = message.params as Protocol.Fetch.RequestPausedEvent;
    this.paused.set(requestId, request);
  }

  /** Puts each secret back under the name that it had, and nowhere else. */
  restored(command: Command): Command {
    const { method, params } = command;
    if (!/^Fetch\.(continue|fail|fulfill)Request$/.test(method)) return command;
    const echo = Echo.safeParse(params).data;
    const request = echo && this.paused.get(echo.requestId);
    if (!request) return command;
    this.paused.delete(echo.requestId);
    if (method !== 'Fetch.continueRequest') return command;
    const { url, postData, headers } = echo;
    const sent = new Map(
      Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const restored = {
      ...(url && { url: this.inUrl(url, request.url) }),
      ...(postData && { postData: this.inBody(postData, bodyOf(request)) }),
      ...(headers && {
        headers: headers.map(({ name, value }) => ({
          name,
          value: this.inText(value, sent.get(name.toLowerCase()) ?? ''),
        })),
      }),
    };
    return { ...command, params: { ...params, ...restored } };
  }

  private inUrl(given: string, original: string): string {
    const hostOf = (url: string) => url.split('/', 3).join('/');
    return hostOf(given) === hostOf(original) ? this.inText(given, original) : given;
  }

  private inBody(given: string, original: Buffer): string {
    const base64 = original.toString('base64');
    if (given === this.secrets.inBase64(base64)) return base64;
    const text = Buffer.from(given, 'base64').toString();
    const restored = this.inText(text, original.toString());
    return restored === text ? given : Buffer.from(restored).toString('base64');
  }

  private inText(given: string, original: string): string {
    if (!given.match(MASKS)) return given;
    if (given === this.secrets.inText(original)) return original;
    const byName = new Map(
      this.secrets
        .hiddenIn(original)
        .map((text) => [nameAt(original, original.indexOf(text)), text]),
    );
    return given.replace(MASKS, (mask, at: number) => byName.get(nameAt(given, at)) ?? mask);
  }
}
