// Masking by value: the texts that are known to be secret, in memory only.

import { base64Of, patternOf } from './secret-spellings';
import { SECRETS } from './secrets';
import type { KnownSecret, Secret } from './value';

/** What stands under these names is markup, as in `type="password"`, and nobody typed it. */
export const MARKUP = 'type|role|tag|tagName|nodeName|name|id|for|class|className|autocomplete';

/** A short number or a word also has innocent uses, so it is masked only as a whole value. */
const BEFORE_VALUE = String.raw`(?<=^|[=:"'\x60>[,\n]|: |%22|%3[DdAa])(?<!\b(?:${MARKUP})\\?"?[=:] ?\\?["'])`;
const AFTER_VALUE = String.raw`(?=$|[&#"'\x60<\]};\\\r\n]|,(?!\d)|%2[26])(?!\\*":)`;
const IN_HOST = /:\/\/[\w.-]*$/;
const HOST_LENGTH = 256;

interface Sought {
  secret: KnownSecret;
  /** Nothing but the secret reads like this, so it is masked inside other text too. */
  isDistinct: boolean;
  /** A text with none of these does not hold the secret. */
  clues: string[];
  pattern: RegExp;
}

function soughtAs(secret: KnownSecret): Sought {
  const { text, kind } = secret;
  const digits = kind === 'password' || kind === 'key' ? text : text.replace(/[ -]/g, '');
  if (/^\d{6,}$/.test(digits)) {
    // Sites group the digits of a card or a code as they like.
    const grouped = [...digits].join('(?:[ +-]|%20)?');
    const pattern = new RegExp(String.raw`(?<!(?<!%\d?)\d|\d\.)${grouped}(?!\d)`, 'g');
    return { secret, isDistinct: true, clues: [digits.slice(0, 2)], pattern };
  }
  const isDistinct = text.length >= (/^[\p{L} ]+$/u.test(text) ? 10 : 6);
  const [run = ''] = (text.match(/[A-Za-z\d]+/g) ?? []).sort((a, b) => b.length - a.length);
  const encoded = isDistinct ? base64Of(text) : [];
  const source = isDistinct
    ? [patternOf(text), ...encoded.map((each) => each.replaceAll('+', '\\+'))].join('|')
    : BEFORE_VALUE + patternOf(text) + AFTER_VALUE;
  return { secret, isDistinct, clues: [run, ...encoded], pattern: new RegExp(source, 'g') };
}

const mayBeIn = (text: string, { clues }: Sought) => clues.some((clue) => text.includes(clue));

export class KnownSecrets {
  /** By slot, the oldest first. */
  private readonly slots = new Map<string, Sought>();
  /** The longest first, since one can hold another. */
  private sought: Sought[] = [];

  get isEmpty(): boolean {
    return this.slots.size === 0;
  }

  all(): KnownSecret[] {
    return [...this.slots.values()].map(({ secret }) => secret);
  }

  /** Replaces what its slot held. */
  learn(secret: KnownSecret): void {
    const text = secret.text.trim().slice(0, SECRETS.longest);
    this.slots.delete(secret.slot);
    if (text.length >= SECRETS.shortest) this.slots.set(secret.slot, soughtAs({ ...secret, text }));
    this.makeRoom();
    const byText = new Map([...this.slots.values()].map((each) => [each.secret.text, each]));
    this.sought = [...byText.values()].sort((a, b) => b.secret.text.length - a.secret.text.length);
  }

  /** A quick test, which also works on the JSON of a text. */
  mayBeIn(text: string): boolean {
    return this.sought.some((each) => mayBeIn(text, each));
  }

  /** `only` leaves out the short and common ones. A URL's host stays, or it would be no URL. */
  mask(text: string, hide: (kind: Secret, found: string) => string, only?: 'distinct'): string {
    return this.sought.reduce((masked, each) => {
      if ((only && !each.isDistinct) || !mayBeIn(masked, each)) return masked;
      return masked.replace(each.pattern, (found, at: number) =>
        IN_HOST.test(masked.slice(Math.max(0, at - HOST_LENGTH), at)) && /^[\w.-]+$/.test(found)
          ? found
          : hide(each.secret.kind, found),
      );
    }, text);
  }

  /** The source with the most gives way, so that no site or agent can crowd out another's. */
  private makeRoom(): void {
    if (this.slots.size <= SECRETS.most) return;
    const bySource = new Map<string, string[]>();
    for (const { slot, source, isPersons } of this.all()) {
      const key = `${isPersons} ${source}`;
      bySource.set(key, [...(bySource.get(key) ?? []), slot]);
    }
    const [[oldest = ''] = []] = [...bySource.values()].sort((a, b) => b.length - a.length);
    this.slots.delete(oldest);
  }
}
