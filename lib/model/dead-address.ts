const NAME = 'countersign-held';

/** For `Fetch.enable`. */
export const DEAD_ADDRESSES = `blob:*/${NAME}-*`;

/**
 * An address that no request can reach, for one that waits. It keeps the origin, because Chrome rewrites the
 * referrer and the cookie context of a request that is moved to another.
 */
export const deadAddressFor = (url: string): string =>
  `blob:${new URL(url).origin}/${NAME}-${crypto.randomUUID()}`;
