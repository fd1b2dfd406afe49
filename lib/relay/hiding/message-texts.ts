// The texts of a CDP message, each with what it is, so that masking leaves the protocol whole.

import { MARKUP } from '../../model/known-secrets';

/** `content` is what a page holds, shows or sends. In `markup`, a short secret is a coincidence. */
export type TextRole = 'content' | 'markup' | 'base64';
export type Rewrite = (text: string, role: TextRole) => string;
type Fields = Record<string, unknown>;

const CONTENT =
  /^(value|description|nodeValue|characterData|outerHTML|attributes|strings|postData|body|content|text|message|defaultPrompt|payloadData|data|entries|newValue|oldValue|headers|url|documentURL|urlFragment|title)$/;
const NAMES_MARKUP = new RegExp(`^(subtype|maxlength|tabindex|${MARKUP})$`);
/** Playwright's scripts answer with these. */
const CLIENT_WORD = /^(done|null|undefined)$/;
const NAMES_AN_OBJECT = /^(id|uniqueId|guid|stream|handle|\w+Ids?)$/;
const PICTURE_OR_BYTES = /^[A-Za-z\d+/]{200}/;

const isBase64 = (key: string, around: Fields) =>
  key === 'bytes' ||
  key === 'bufferedData' ||
  (key === 'payloadData' && around.opcode === 2) ||
  (key === 'data' && 'dataLength' in around) ||
  (around.base64Encoded === true && /^(body|content|data|postData)$/.test(key));

/** What a value goes by: its key, or the name beside it. Some versions of Playwright write `{ k, v }`. */
function nameOf(key: string, around: Fields): string {
  if (key === 'k') return 'name';
  if (key === 'v' && typeof around.k === 'string') return around.k;
  return key === 'value' && /^(internalR|r)ole$/.test(String(around.type)) ? 'role' : key;
}

/** A node's attributes are names and values in turn, and so is Playwright's `["o", …]` after its tag. */
function nameInList(key: string, list: unknown[], at: number): string | undefined {
  if (at === 0 && typeof list[0] === 'string' && /^[a-z]$/.test(list[0])) return 'type';
  const first = key === 'attributes' ? 0 : list[0] === 'o' ? 1 : undefined;
  if (first === undefined) return undefined;
  return (at - first) % 2 ? String(list[at - 1]) : 'name';
}

/** A copy, with each text rewritten. Ids and pictures are no texts. */
export function withTexts(fields: Fields, rewrite: Rewrite, isInContent = false): Fields {
  const copy = (key: string, value: unknown, name = nameOf(key, fields)): unknown => {
    if (Array.isArray(value))
      return value.map((each, at) => copy(key, each, nameInList(key, value, at) ?? name));
    const isContent = isInContent || CONTENT.test(key);
    if (typeof value === 'object' && value) return withTexts(value as Fields, rewrite, isContent);
    if (typeof value !== 'string') return value;
    if (!isInContent) {
      if (isBase64(key, fields)) return rewrite(value, 'base64');
      if (NAMES_AN_OBJECT.test(key) || (key === 'data' && PICTURE_OR_BYTES.test(value)))
        return value;
    }
    const isMarkup = !isContent || NAMES_MARKUP.test(name) || CLIENT_WORD.test(value);
    return rewrite(value, isMarkup ? 'markup' : 'content');
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, copy(key, value)]));
}
