import type { Policy } from '../model/policy';
import type { AgentEndpoint, Ended } from '../relay/api';
import { CHROME_ASKS } from './attach';
import { type Host, openHost } from './host';
import { briefly } from './patience';
import { tokenFor } from './profile';
import { beginRun, checkReportFile } from './run';
import type { StartFlags } from './start-flags';

export interface ServeOptions {
  flags: StartFlags;
  policy?: Policy;
  signal: AbortSignal;
  onEnded(ended: Ended): void;
  warn(message: string): void;
}

export interface ServedEndpoint {
  agent: string | undefined;
  agentEndpoint: AgentEndpoint;
}

export interface Serving {
  host: Host;
  /** One for each named agent, or else one with no name. */
  endpoints: [ServedEndpoint, ...ServedEndpoint[]];
}

/**
 * One whole run: opens the host and the endpoints, calls `work`, and then ends them all, whatever
 * happened. Gives the report.
 */
export async function serve(
  { flags, policy, signal, onEnded, warn }: ServeOptions,
  work: (serving: Serving) => Promise<void>,
): Promise<string> {
  checkReportFile(flags.report, flags.policy);
  const host = await openHost(flags, signal, () =>
    warn(`Waiting for your answer to ${CHROME_ASKS}`),
  );
  try {
    const [first, ...others] = flags.agents;
    const agent = others.length === 0 ? first : undefined;
    const open = await beginRun({ relay: host.relay, flags, agent, policy, warn });
    const { project, unattended } = flags;

    const endpointFor = async (agent: string | undefined): Promise<ServedEndpoint> => {
      const token = await tokenFor(flags.profile, agent);
      const run = open.run.id;
      const agentEndpoint = host.relay.openEndpoint({
        token,
        agent,
        project,
        run,
        unattended,
        policy,
      });
      agentEndpoint.on('ended', (ended) => {
        // The journal comes first, so that a line that was printed is in the report.
        open.record(ended.record);
        onEnded(ended);
      });
      agentEndpoint.on('covered', open.noteCovered);
      agentEndpoint.on('visited', open.record);
      return { agent, agentEndpoint };
    };
    const endpoints = await Promise.all([endpointFor(first), ...others.map(endpointFor)]);

    const [worked] = await Promise.allSettled([work({ host, endpoints })]);
    await briefly(Promise.all(endpoints.map(({ agentEndpoint }) => agentEndpoint.close())));
    const report = await open.end();
    if (worked.status === 'rejected') throw worked.reason;
    return report;
  } finally {
    await host.close();
  }
}
