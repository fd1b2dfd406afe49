import { aborted, interruptionSignal } from '../host/interruption';
import { loadPolicy } from '../host/policy-file';
import { serve } from '../host/serve';
import { inertJson } from '../model/visible-text';
import type { CommandFlags } from './flags';
import { endpointLines, outcomeLine, outcomeText, policyWarnings, welcomeText } from './lines';
import { warn } from './terminal';

export async function runStart(flags: CommandFlags): Promise<void> {
  const policy = flags.policy ? await loadPolicy(flags.policy) : undefined;
  for (const text of policy ? policyWarnings(policy, Date.now()) : []) warn(text);
  const signal = interruptionSignal();

  await serve(
    {
      flags,
      policy,
      signal,
      warn,
      onEnded: (ended) =>
        console.log(flags.json ? inertJson(outcomeLine(ended)) : outcomeText(ended.record)),
    },
    async ({ host, endpoints }) => {
      const served = endpoints.map(({ agent, agentEndpoint }) => ({
        agent,
        endpoint: agentEndpoint.endpoint,
      }));
      console.log(flags.json ? endpointLines(served) : welcomeText(served, flags));
      const crash = await Promise.race([aborted(signal), host.closed]);
      if (crash) throw crash;
      if (!signal.aborted) warn('The browser has closed, so the run is over.');
    },
  );
  if (flags.report && !flags.json) console.log(`The report is in ${flags.report}`);
}
