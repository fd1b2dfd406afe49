// Masks what a person or a model wrote in sentences: a question, a plan, an answer, a reason.

import { hideKnown, looksLikePassword, maskedValue, maskText, secretNamed } from './secrets';
import type { FoundSecret, Secret, Value } from './value';

/** A word, or a quotation, without the punctuation of the sentence around it. */
const WORDS =
  /"([^"\n]{1,200})"|(?<!\w)'([^'\n]{1,200})'|`([^`\n]{1,200})`|[“«]\s?([^”»\n]{1,200}?)\s?[”»]|[^\s(]\S{0,200}?(?=[.,;:?)]*(?:\s|$))/g;
/** How far before or after a secret its name can stand. */
const REACH = 60;
const INTRODUCES = /(?:\S+ ){0,3}\S+?(?: (?:is|was|est|ist|lautet|es)| ?[:=])? $/;
const ENDS_SENTENCE = /^[.,;]?\s*(\n|$)|^[.,;] /;
const MOST = 50;

const lastWords = (text: string, count: number) => text.trim().split(/\s+/).slice(-count).join(' ');

/** The secret that these words name with their very last word, as "the new password" does. */
function namedLast(words: string): Secret | undefined {
  const name = lastWords(words, 4);
  return secretNamed(name.replace(/\S+$/, '')) ? undefined : secretNamed(name);
}

function secretAt(text: string, match: RegExpExecArray, word: string): Secret | undefined {
  const [whole] = match;
  const before = text.slice(Math.max(0, match.index - REACH), match.index);
  const after = text.slice(match.index + whole.length, match.index + whole.length + REACH);
  const [lead = ''] = INTRODUCES.exec(before) ?? [];
  const name = lead.replace(/(?: (?:is|was|est|ist|lautet|es)| ?[:=])? $/, '');
  const named = namedLast(name);
  const isGiven = /[:=] $/.test(lead) && ENDS_SENTENCE.test(after);
  if (named && (word !== whole || isGiven || /^\d{3,8}$|\p{L}\d|\d\p{L}/u.test(word))) return named;
  if (/\bcode$/i.test(name) && /^\d{6,8}$/.test(word)) return 'one-time-code';
  const isNear = secretNamed(`${before} ${after}`) === 'password';
  return isNear && looksLikePassword(word) ? 'password' : undefined;
}

/** Only what stands beside the name of a secret, as in `my password is "…"`. */
export function secretsInProse(text: string): FoundSecret[] {
  if (!secretNamed(text) && !/\bcode\b/i.test(text)) return [];
  const found = [...text.matchAll(WORDS)].flatMap((match) => {
    const word = match.slice(1).find(Boolean) ?? match[0];
    const kind = secretAt(text, match, word);
    return kind ? { text: word, kind } : [];
  });
  return found.slice(0, MOST);
}

export const shownProse = (raw: string): Value =>
  maskedValue(raw, (hide) => {
    const masked = secretsInProse(raw).reduce(
      (text, secret) => text.replaceAll(secret.text, () => hideKnown(secret, hide)),
      raw,
    );
    return maskText(masked, hide);
  });

/** The kind of secret that the whole answer is, going by the agent's question. */
export function secretAskedFor(question: string, answer: string): Secret | undefined {
  const isCode =
    /\bcodes?\b|código|コード/i.test(question) && /^(?=.*\d)[\w -]{4,12}$/.test(answer);
  const isSignIn = /credentials|identifiants|zugangsdaten|credenciales/i.test(question);
  return secretNamed(question) ?? (isCode ? 'one-time-code' : isSignIn ? 'password' : undefined);
}

export function shownAnswer(question: string, answer: string): Value {
  const secret = secretAskedFor(question, answer);
  return secret ? maskedValue(answer, (hide) => hide(secret)) : shownProse(answer);
}

/** What to mask from now on, wherever the agent puts it. */
export function secretsInAnswer(question: string, answer: string): FoundSecret[] {
  const kind = secretAskedFor(question, answer);
  if (!kind) return secretsInProse(answer);
  // A question can name a password and be answered with "yes".
  const words = /^(\S{6,}|[\d -]+)$/.test(answer)
    ? [answer]
    : answer.split(/\s+/).filter((word) => looksLikePassword(word));
  return [...words.slice(0, MOST).map((text) => ({ text, kind })), ...secretsInProse(answer)];
}
