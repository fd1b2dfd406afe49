import type { Notification, RequestId } from '@modelcontextprotocol/sdk/types.js';
import { aborted } from '../../host/interruption';
import { z } from '../../model/zod';
import type { Peer } from '../peer';
import { ACKNOWLEDGED, LIST_CHANGES, SUBSCRIPTION } from './revision';

export const Listen = z.object({
  notifications: z.looseObject({ resourceSubscriptions: z.array(z.string()).optional() }),
});
type Filter = z.infer<typeof Listen>['notifications'];

function wants(filter: Filter, { method, params }: Notification): boolean {
  if (method === 'notifications/resources/updated')
    return filter.resourceSubscriptions?.includes(String(params?.uri)) === true;
  return LIST_CHANGES.some((change) => change.method === method && filter[change.filter]);
}

/** A stateless host hears of changes only through its open `subscriptions/listen` requests. */
export class HostSubscriptions {
  private readonly open = new Map<RequestId, Filter>();

  constructor(
    private readonly host: Pick<Peer, 'tell'>,
    private readonly askServer: (method: string, params: { uri: string }) => Promise<unknown>,
  ) {}

  /** Lasts until the host cancels it. */
  async listen(id: RequestId, filter: Filter, signal: AbortSignal): Promise<void> {
    const wanted = filter.resourceSubscriptions ?? [];
    const tries = await Promise.allSettled(
      wanted.map((uri) => this.askServer('resources/subscribe', { uri })),
    );
    const uris = wanted.filter((_, index) => tries[index]?.status === 'fulfilled');
    const notifications = {
      ...filter,
      ...(wanted.length > 0 && { resourceSubscriptions: uris }),
    };
    this.open.set(id, notifications);
    this.tellOne(id, { method: ACKNOWLEDGED, params: { notifications } });

    await aborted(signal);
    this.open.delete(id);
    const kept = [...this.open.values()].flatMap((one) => one.resourceSubscriptions ?? []);
    const dropped = uris.filter((uri) => !kept.includes(uri));
    await Promise.allSettled(
      dropped.map((uri) => this.askServer('resources/unsubscribe', { uri })),
    );
  }

  tell(notification: Notification): void {
    for (const [id, filter] of this.open)
      if (wants(filter, notification)) this.tellOne(id, notification);
  }

  private tellOne(id: RequestId, { method, params }: Notification): void {
    const _meta = { ...params?._meta, [SUBSCRIPTION]: id };
    void this.host.tell({ method, params: { ...params, _meta } });
  }
}
