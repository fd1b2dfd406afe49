import type { Policy } from '../model/policy';
import type { Ended, Seat } from '../relay/api';
import type { StartFlags } from './flags';
import { type Host, openHost } from './host';
import { briefly } from './patience';
import { tokenFor } from './profile';
import { beginRun, checkReportFile } from './run';

export interface ServeOptions {
  flags: StartFlags;
  policy?: Policy;
  signal: AbortSignal;
  onEnded(ended: Ended): void;
  warn(message: string): void;
}

export interface Endpoint {
  agent: string | undefined;
  seat: Seat;
}

export interface Serving {
  host: Host;
  /** One for each named agent, or else one with no name. */
  endpoints: [Endpoint, ...Endpoint[]];
}

/**
 * One whole run: opens the host and the seats, calls `work`, and then ends them all, whatever
 * happened. Gives the report.
 */
export async function serve(
  { flags, policy, signal, onEnded, warn }: ServeOptions,
  work: (serving: Serving) => Promise<void>,
): Promise<string> {
  checkReportFile(flags.report, flags.policy);
  const host = await openHost(flags, signal);
  try {
    const [first, ...others] = flags.agents;
    const agent = others.length === 0 ? first : undefined;
    const open = await beginRun({ relay: host.relay, flags, agent, policy, warn });
    const { project, unattended } = flags;

    const endpointFor = async (agent: string | undefined): Promise<Endpoint> => {
      const token = await tokenFor(flags.profile, agent);
      const run = open.run.id;
      const seat = host.relay.openSeat({ token, agent, project, run, unattended, policy });
      seat.on('ended', (ended) => {
        // The journal comes first, so that a line that was printed is in the report.
        open.record(ended.record);
        onEnded(ended);
      });
      return { agent, seat };
    };
    const endpoints = await Promise.all([endpointFor(first), ...others.map(endpointFor)]);

    const [worked] = await Promise.allSettled([work({ host, endpoints })]);
    await briefly(Promise.all(endpoints.map(({ seat }) => seat.close())));
    const report = await open.end();
    if (worked.status === 'rejected') throw worked.reason;
    return report;
  } finally {
    await host.close();
  }
}
