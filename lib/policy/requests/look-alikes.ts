// Addresses that read as money, and that the body shows to be none.
import type { RequestField } from '../../model/request';
import { keyOf } from './leaves';

const CARDS = /\/cards?(\/\d+)?\/?$/i;
const HOLDS_BANK_CARDS =
  /pay|bill|wallet|customer|credit|debit|gift|issuing|checkout|account|\/me\//i;
const NAMES_A_BANK_CARD = /token|source|nonce|number|^exp|amount|limit/;

/** A task on a board. */
export const isTaskCard = (path: string, fields: RequestField[]): boolean =>
  CARDS.test(path) &&
  !HOLDS_BANK_CARDS.test(path) &&
  !fields.some(({ name }) => NAMES_A_BANK_CARD.test(keyOf(name)));

const ORDER_OF_A_LIST = /(s|\d)\/order\/?$|\/sort[_-]?order\/?$/i;
const PLACE_IN_LIST = /^(\w*(ids|order))?\[\d+\]$|(^|\.)(position|index)$/i;

export const onlySorts = (path: string, fields: RequestField[]): boolean =>
  ORDER_OF_A_LIST.test(path) &&
  !/cart|basket|checkout/i.test(path) &&
  fields.length > 0 &&
  fields.every(({ name }) => PLACE_IN_LIST.test(name) && !/delete|remove/i.test(name));
