// A request's query and body as flat, named values. Nothing here is masked.
import type { HeldRequest } from '../../model/request';

export interface Leaf {
  /** A nested one is written like "message.to[0]". Text that has no name has an empty one. */
  name: string;
  text: string;
}

export interface Contents {
  query: Leaf[];
  body: Leaf[];
  /** The body holds bytes that are no text. */
  binary: boolean;
}

const NAME_LENGTH = 200;
/** How many times over a value may be JSON or a form of its own. */
const NESTING = 3;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const BINARY = /[\u0000-\u0008\u000e-\u001a\ufffd]/;
const FORM = /^[\w%.[\]$:+-]{1,200}=\S*$/;
/** The packet's type, then perhaps a namespace and a number to acknowledge. */
const SOCKET_IO_HEAD = /^(?:\d{1,7}:)?4[2-6](?:\d{1,3}-)?(?:\/[^,]{0,100},)?\d{0,12}(?=\[)/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gi;
const XML_TOKEN = /<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<([^<>]*)>|([^<]+)/g;
const XML_ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

const under = (parent: string, key: string) =>
  parent.length >= NAME_LENGTH ? parent : (parent ? `${parent}.${key}` : key).slice(0, NAME_LENGTH);

const at = (parent: string, index: number) =>
  parent.length >= NAME_LENGTH ? parent : `${parent}[${index}]`;

/** The last part of a leaf's name, in lower case with no separators: "post[is_deleted]" is "isdeleted". */
export const keyOf = (name: string): string =>
  (name.split(/[.[\]]/).findLast((part) => /\D/.test(part)) ?? '')
    .replace(/[_$-]/g, '')
    .toLowerCase();

function jsonIn(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text) || !/[\]}]/.test(text.trimEnd().slice(-1))) return undefined;
  // A long id would be rounded, and the card would name another item.
  const exact = /\d{16}/.test(text)
    ? text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16}/.test(token) ? `"${token}"` : token))
    : text;
  try {
    return JSON.parse(exact);
  } catch {
    return undefined;
  }
}

function addJson(leaves: Leaf[], root: string, json: unknown, nesting: number): void {
  // No recursion, since the page chooses the depth.
  const waiting: [string, unknown][] = [[root, json]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [name, value] = next;
    if (typeof value === 'string') addText(leaves, name, value, nesting);
    else if (typeof value !== 'object' || !value) leaves.push({ name, text: String(value) });
    else if (Array.isArray(value))
      for (let i = value.length - 1; i >= 0; i--) waiting.push([at(name, i), value[i]]);
    else
      for (const [key, each] of Object.entries(value).reverse())
        waiting.push([under(name, key), each]);
  }
}

function addText(leaves: Leaf[], name: string, text: string, nesting: number): void {
  const before = leaves.length;
  const json = nesting > 0 && jsonIn(text);
  if (json) addJson(leaves, name, json, nesting - 1);
  if (leaves.length === before) leaves.push({ name, text });
}

function addForm(leaves: Leaf[], form: string): void {
  for (const [name, text] of new URLSearchParams(form))
    addText(leaves, under('', name), text, NESTING);
}

/** Gives whether any part is binary. A file stands as its name. */
function addMultipart(leaves: Leaf[], body: string, boundary: string): boolean {
  let binary = false;
  for (const part of `\r\n${body}`.split(`\r\n--${boundary}`)) {
    const end = part.indexOf('\r\n\r\n');
    if (end < 0) continue;
    const head = part.slice(0, Math.min(end, 2_000));
    const text = part.slice(end + 4);
    const name = under('', /[; ]name="([^"]*)"/i.exec(head)?.[1] ?? '');
    const file = /filename="([^"]*)"/i.exec(head)?.[1];
    const isBinary = BINARY.test(text);
    binary ||= isBinary;
    if (file !== undefined) leaves.push({ name, text: file });
    else if (!isBinary) addText(leaves, name, text, NESTING);
  }
  return binary;
}

const xmlText = (text: string) =>
  text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(lt|gt|amp|quot|apos));/gi, (entity, code, name) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (XML_ENTITIES[name] ?? entity),
  );

/** Each text is named by its element, or in XML-RPC by its member. */
function addXml(leaves: Leaf[], body: string): void {
  const isRpc = body.includes('<methodCall');
  let element = '';
  let member = '';
  for (const [, cdata, tag, plain] of body.matchAll(XML_TOKEN)) {
    if (tag !== undefined) {
      element = under('', /^(?:[\w.-]+:)?([\w.-]*)/.exec(tag)?.[1] ?? '');
      if (tag === '/member') member = '';
      continue;
    }
    const text = cdata ?? xmlText(plain ?? '');
    if (!text.trim()) continue;
    if (!isRpc || element === 'methodName') leaves.push({ name: element, text });
    else if (element === 'name') member = under('', text);
    else leaves.push({ name: member || 'params', text });
  }
}

/** One JSON value, or several: NDJSON, and the frames of Socket.IO and SignalR. */
function addJsonFrames(leaves: Leaf[], body: string): boolean {
  const frameIn = (text: string) => jsonIn(text.replace(SOCKET_IO_HEAD, ''));
  const whole = frameIn(body);
  const frames = whole ? [whole] : [];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it separates frames
  for (const line of whole ? [] : body.split(/[\n\u001e]/)) {
    if (!line.trim()) continue;
    const frame = frameIn(line);
    if (!frame) return false;
    frames.push(frame);
  }
  addJson(leaves, '', frames.length === 1 ? frames[0] : frames, NESTING);
  return true;
}

/** Pages send JSON as text/plain and as a form, so the body's shape counts before its stated type. */
function addBody(leaves: Leaf[], body: string, type: string): boolean {
  const boundary =
    /boundary="?([^";]{1,200})/i.exec(type)?.[1] ?? /^--(\S{1,200})\r\nContent-/i.exec(body)?.[1];
  if (boundary && body.includes(`--${boundary}`)) return addMultipart(leaves, body, boundary);
  if (addJsonFrames(leaves, body)) return false;
  const binary = BINARY.test(body) || /protobuf|grpc(?!.*json)|msgpack|cbor/i.test(type);
  if (binary) leaves.push({ name: '', text: body });
  else if (/^\s*<[?\w]/.test(body) && (/xml/i.test(type) || /^\s*<(\?xml|methodCall)/.test(body)))
    addXml(leaves, body);
  else if (FORM.test(body) || (/urlencoded/i.test(type) && /^[^\s=]{1,200}=/.test(body)))
    addForm(leaves, body);
  else leaves.push({ name: /graphql/i.test(type) ? 'query' : '', text: body });
  return binary;
}

export function queryOf(url: string): Leaf[] {
  const leaves: Leaf[] = [];
  addForm(leaves, /^[^?#]*\?([^#]*)/.exec(url)?.[1] ?? '');
  return leaves;
}

const alreadyRead = new WeakMap<HeldRequest, Contents>();

export function contentsOf(held: HeldRequest): Contents {
  let contents = alreadyRead.get(held);
  if (!contents) {
    const body: Leaf[] = [];
    const binary = !!held.body && addBody(body, held.body, held.contentType ?? '');
    contents = { query: queryOf(held.url), body, binary };
    alreadyRead.set(held, contents);
  }
  return contents;
}

/** The most fields that share a name, but for their place in a list. */
export function longestList(fields: { name: string }[]): number {
  const lengths = new Map<string, number>();
  for (const { name } of fields) {
    const list = name.replace(/\[\d*\]/g, '[]');
    lengths.set(list, (lengths.get(list) ?? 0) + 1);
  }
  return Math.max(0, ...lengths.values());
}
