// Keeps the person's secrets out of all that a client is sent.

import { KnownSecrets } from '../../model/known-secrets';
import { MASK } from '../../model/secrets';
import type { KnownSecret } from '../../model/value';
import { withTexts } from './message-texts';
import { mayHoldSplit, withoutSplit } from './split-codes';

/** Chrome writes these in Base64, where a secret can only be found by decoding. */
const MAY_HOLD_BASE64 = /"bytes":|"base64Encoded":true|"opcode":2|"bufferedData":|\.dataReceived"/;
const MASK_IN_BYTES = Buffer.from(MASK).toString('latin1');

function isJson(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && !!JSON.parse(text);
  } catch {
    return false;
  }
}

/** A PIN that was a number in JSON becomes a string, so that the JSON still parses. */
const withMasksQuoted = (json: string, mask: string) =>
  json.replace(
    new RegExp(String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|[-\d.]*${mask}[\d.]*`, 'g'),
    (token) => (token.startsWith('"') ? token : `"${mask}"`),
  );

export class SecretMask {
  private readonly known = new KnownSecrets();
  private splitCodes: string[] = [];

  learn(secret: KnownSecret): void {
    this.known.learn(secret);
    this.splitCodes = this.all().flatMap(({ text, isSplit }) => (isSplit ? text : []));
  }

  all(): KnownSecret[] {
    return this.known.all();
  }

  /** The JSON of a reply or an event. */
  serialise(message: object): string {
    const json = JSON.stringify(message);
    if (this.known.isEmpty) return json;
    const codes = this.splitCodes.filter((code) => mayHoldSplit(json, code));
    if (!codes.length && !this.known.mayBeIn(json) && !MAY_HOLD_BASE64.test(json)) return json;
    const { id, method, sessionId, ...rest } = message as Record<string, unknown>;
    const masked = withTexts(codes.length ? withoutSplit(rest, codes) : rest, (text, role) =>
      role === 'base64'
        ? this.inBase64(text)
        : this.inText(text, role === 'markup' ? 'distinct' : undefined),
    );
    return JSON.stringify({ id, method, ...masked, sessionId });
  }

  inText(text: string, only?: 'distinct', mask = MASK): string {
    const masked = this.known.mask(text, () => mask, only);
    return masked !== text && isJson(text) ? withMasksQuoted(masked, mask) : masked;
  }

  /** Each as the text spells it. */
  hiddenIn(text: string): string[] {
    const hidden: string[] = [];
    this.known.mask(text, (_kind, found) => {
      hidden.push(found);
      return MASK;
    });
    return hidden;
  }

  inBase64(base64: string): string {
    const bytes = Buffer.from(base64, 'base64').toString('latin1');
    const masked = this.inText(bytes, undefined, MASK_IN_BYTES);
    return masked === bytes ? base64 : Buffer.from(masked, 'latin1').toString('base64');
  }
}
