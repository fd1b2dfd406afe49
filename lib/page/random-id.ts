/** `crypto.randomUUID` is missing from a page that is not served securely. */
export const randomId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join('');
