const WORD = '(?:ping|pong|heartbeat|keep[-_]?alive)';

const KEEP_ALIVES = [
  // Nothing but a line end is STOMP's.
  new RegExp(`^\\s*(?:"?${WORD}"?\\s*)?$`, 'i'),
  new RegExp(`"(?:type|event|action|method|msg|op|cmd)"\\s*:\\s*"${WORD}"`, 'i'),
  new RegExp(`^\\{\\s*"${WORD}"\\s*:[^,]*$`, 'i'),
  /"phoenix","heartbeat"/,
  // SignalR.
  /^\{"type":6\}.$/,
  // MQTT's two bytes, read as UTF-8.
  /^\uFFFD\0$/,
];
const LONGEST = 200;

/** SockJS sends a message as a string in an array. */
const unquoted = (body: string) => body.replace(/^\["(.*)"\]$/, '$1').replaceAll('\\"', '"');

/** Whether its place among a socket's messages does not matter. It is judged like any other. */
export function isKeepAlive(url: string, body: string): boolean {
  if (/^[23]$/.test(body)) return /[?&]EIO=\d/.test(url);
  return body.length <= LONGEST && KEEP_ALIVES.some((form) => form.test(unquoted(body)));
}
