import type { ActionRecord } from '../model/record';
import { addressesToBlock } from '../policy/reach';
import { addressOf, siteRestricts } from '../policy/site';

/** A record's `site` has no scheme, so it may stand for either default port. */
export const hostIsWithin = (site: string, host: string): boolean =>
  ['http', 'https'].some((scheme) => {
    const address = addressOf(`${scheme}://${host}`);
    return address && siteRestricts(site, address);
  });

/** A record with no host of its own, as of cookies or a sandboxed frame, goes by what it touched. */
export const recordIsWithin = (site: string, record: ActionRecord): boolean =>
  record.site
    ? hostIsWithin(site, record.site)
    : addressesToBlock(record.action).some((address) => siteRestricts(site, address));
