// What a request calls itself, apart from its path: an RPC method, a command, a GraphQL operation.
import type { HeldRequest } from '../../model/request';
import { graphqlCalls } from './graphql';
import type { Contents, Leaf } from './leaves';

/** Stands for a call whose name cannot be told, so that no reader takes the rest for all. */
export const UNNAMED_CALL = '…';
const SEPARATOR = ', ';
const MOST_CALLS = 20;

const CALL_NAME = /^[\p{L}_$][\p{L}\d_$./:#-]{0,119}$/u;
const COMMAND =
  '_?(?:p?action|act|do|op|operation|cmd|command|method|methodName|intent|task|fn|func|function|procedure|rpc)';
/** At the top, in a batch, or in the one field of a form that holds the JSON. */
const BATCH = String.raw`(?:(?:requests?|batch|calls|commands|actions|operations|ops|message|json)(?:\[\d+\])?\.|(?:\[\d+\]){1,2}\.)?`;
const NAMES_A_CALL = new RegExp(String.raw`^${BATCH}${COMMAND}$|^methodCalls\[\d+\]\[0\]$`, 'i');
/** Socket.IO, Phoenix, SignalR, Action Cable and most home-made protocols. */
const NAMES_A_MESSAGE =
  /^(?:\[0\]|\[\d+\]\[0\]|\[3\]|(?:\[\d+\]\.)?(?:type|event|msg|target)|data\.action)$/;
const HOLDS_GRAPHQL = /^((?:payload\.|operations\.)?|(?:operations)?\[\d+\]\.)(query|mutation)$/;
const NAMES_GRAPHQL = /^(\[\d+\]\.)?(?:operationName|queryName|\w*friendly_name)$/;
const MARKS_PERSISTED = /^(\[\d+\]\.)?(?:extensions\.persistedQuery\.sha256Hash|doc_?id)$/i;
const SOCKET_IO = /^(?:\d+:)?4\d/;

export const callsIn = (operation?: string): string[] => operation?.split(SEPARATOR) ?? [];

const callName = (text: string) => (CALL_NAME.test(text) ? text : UNNAMED_CALL);

function inHeaders(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers).flatMap(([name, value]) => {
    if (/^x-(http-)?method(-override)?$/i.test(name)) return callName(value.toUpperCase());
    if (!/^(x-amz-target|soapaction)$/i.test(name)) return [];
    // What comes before the last separator names the service.
    const last = value
      .replaceAll('"', '')
      .split(/[./#:]/)
      .at(-1);
    return last ? callName(last) : [];
  });
}

function inGraphql(leaves: Leaf[]): string[] {
  const names = new Map<string, string>();
  const documents: [string, string][] = [];
  for (const { name, text } of leaves) {
    const held = HOLDS_GRAPHQL.exec(name);
    if (held) documents.push([held[1] ?? '', text]);
    const named = NAMES_GRAPHQL.exec(name);
    const member = (named ?? MARKS_PERSISTED.exec(name))?.slice(1, 2).join('');
    if (named && text !== 'null') names.set(member ?? '', text);
    else if (member !== undefined && !names.has(member)) names.set(member, '');
  }
  const parsed = documents.map(([member, source]) => {
    const calls = graphqlCalls(source, names.get(member));
    // A name says nothing of a document that is there and cannot be read.
    if (source && source !== 'null' && names.delete(member)) return calls ?? [UNNAMED_CALL];
    return calls;
  });
  const known = parsed.some(Boolean) ? parsed.flatMap((calls) => calls ?? UNNAMED_CALL) : [];
  // A persisted query has only its name.
  return [...known, ...[...names.values()].map(callName)];
}

function inFields(leaves: Leaf[], isMessage: boolean): string[] {
  const textOf = (name: string) => leaves.find((leaf) => leaf.name === name)?.text;
  // Odoo names every call "call", and the real one in its parameters.
  const inner = textOf('method') === 'call' && textOf('params.method');
  if (inner) return [callName([textOf('params.model'), inner].filter(Boolean).join('.'))];
  const calls = leaves.flatMap(({ name, text }) => {
    if (isMessage && NAMES_A_MESSAGE.test(name))
      return CALL_NAME.test(text) && !/^(null|method)$/.test(text) ? text : [];
    // WordPress lists send "-1" for no bulk action.
    if (!NAMES_A_CALL.test(name) || /^(-1|null|)$/.test(text)) return [];
    return callName(name === '_method' ? text.toUpperCase() : text);
  });
  return calls.filter((call) => call !== 'call');
}

export function operationOf(held: HeldRequest, { query, body }: Contents): string | undefined {
  const isMessage = held.via === 'socket' || SOCKET_IO.test(held.body?.slice(0, 20) ?? '');
  const graphql = inGraphql([...query, ...body]);
  const calls = new Set([
    ...inHeaders(held.headers),
    ...graphql,
    // A socket's address was opened once, and says nothing of this message.
    ...(held.via === 'socket' ? [] : inFields(query, false)),
    ...inFields(body, isMessage && !graphql.length),
  ]);
  const named = [...calls].slice(0, MOST_CALLS).map((call) => call.slice(0, 140));
  if (calls.size > MOST_CALLS) named.push(UNNAMED_CALL);
  return named.join(SEPARATOR) || undefined;
}
