import type { WebSocket } from 'ws';
import { ExtensionLoader } from './actions/extension-loader';
import { TrackedActions } from './actions/tracked-actions';
import { WorkerLink } from './actions/worker-link';
import type { EndpointOptions, Relay, RelayOptions } from './api';
import { Chrome, ROOT } from './cdp/chrome';
import { onEnd, within } from './cdp/waiting';
import { clientName } from './clients/identify';
import { BlockedSites } from './hiding/blocked-sites';
import { SecretMask } from './hiding/secret-mask';
import { Targets } from './hiding/targets';
import { AgentTabs } from './network/agent-tabs';
import { BegunRequests } from './network/begun-requests';
import { DeadEnd } from './network/dead-end';
import { Interception } from './network/interception';
import { ReadingForwarder } from './network/readings';
import { RequestJudge } from './network/request-judge';
import { Requests } from './network/requests';
import { Sockets } from './network/sockets';
import { SharedTabs } from './person/shared-tabs';
import { TakeOvers } from './person/take-overs';
import { OpenEndpoint } from './server/agent-endpoint';
import { Connection } from './server/connection';
import { RelayServer } from './server/relay-server';
import { AgentSession, type SessionEndpoint } from './server/session';
import { BlockedTabs } from './tabs/blocked-tabs';
import { learnSecrets } from './tabs/secret-sources';
import { Tabs } from './tabs/tabs';

const EXIT_MS = 5000;

export async function startRelay(options: RelayOptions): Promise<Relay> {
  const { transport, extensionDir } = options;
  const chrome = new Chrome(transport);
  const targets = new Targets(chrome);
  const extension = new ExtensionLoader(chrome);
  const worker = new WorkerLink(chrome, targets);
  const actions = new TrackedActions(worker);
  const tabs = new Tabs(chrome, targets, actions);
  const blockedSites = new BlockedSites(targets);
  const blockedTabs = new BlockedTabs(blockedSites, targets, tabs);
  worker.on('event', (event) => {
    if (event.type === 'blocked-sites') blockedSites.setThoseOfSettings(event.sites);
  });
  const deadEnd = new DeadEnd(chrome);
  const agentTabs = new AgentTabs(worker, targets, tabs);
  const judge = new RequestJudge(worker, actions);
  const begun = new BegunRequests(chrome);
  const requests = new Requests(
    chrome,
    targets,
    tabs,
    agentTabs,
    judge,
    deadEnd,
    begun,
    blockedSites,
  );
  requests.beforeLoading = (tab, frameId, url) => blockedTabs.noteLoading(tab, frameId, url);
  const sockets = new Sockets(chrome, targets, agentTabs, judge);
  tabs.beforeRelease = (tab) => sockets.release(tab).then(() => agentTabs.release(tab));
  const interception = new Interception(chrome, deadEnd, requests, tabs);
  const taken = new TakeOvers(chrome, worker, targets, tabs, actions);
  const shared = options.onlySharedTabs
    ? new SharedTabs(worker, targets, tabs, chrome.closed)
    : undefined;
  const secrets = new SecretMask();
  learnSecrets(secrets, tabs, worker, blockedSites);
  const readings = new ReadingForwarder(chrome, worker, tabs);
  const relayServer = new RelayServer();
  try {
    await relayServer.listen(options.port);
    await targets.discover();
    await worker.start(() => extension.load(extensionDir));
  } catch (error) {
    relayServer.close();
    chrome.close();
    throw error;
  }
  void chrome.closed.then(() => relayServer.close());

  const agentEndpoints = new Set<OpenEndpoint>();
  worker.on('event', (event) => {
    if (event.type !== 'decided') return;
    options.onDecided?.(event.records);
    for (const agentEndpoint of agentEndpoints) agentEndpoint.emit('decided');
  });
  const newSession = (endpoint: SessionEndpoint, client?: string) =>
    new AgentSession(chrome, worker, actions, tabs, endpoint, client);

  async function serve(
    agentEndpoint: OpenEndpoint,
    socket: WebSocket,
    name?: string,
  ): Promise<void> {
    const [cdpSession] = await Promise.all([
      chrome.attachToBrowser(),
      interception.join(),
      worker.isUp(),
    ]);
    if (cdpSession && !agentEndpoint.lifetime.aborted && socket.readyState === socket.OPEN) {
      const parts = {
        chrome,
        targets,
        worker,
        actions,
        tabs,
        agentTabs,
        begun,
        judge,
        blockedSites,
        readings,
        requests,
        taken,
        shared,
        secrets,
        extensionDir,
      };
      socket.resume();
      await agentEndpoint.accept(
        socket,
        name,
        (session, lifetime) =>
          new Connection(parts, session, { socket, name, cdpSession, lifetime }),
      );
    } else {
      socket.terminate();
      if (cdpSession) await chrome.detach(cdpSession);
    }
    await interception.leave();
  }

  function openEndpoint(endpointOptions: EndpointOptions): OpenEndpoint {
    const endpoint = `ws://127.0.0.1:${relayServer.port}/${endpointOptions.token}`;
    const agentEndpoint = new OpenEndpoint(
      worker,
      actions,
      newSession,
      endpointOptions,
      endpoint,
      taken,
      shared,
    );
    const retire = relayServer.open(endpointOptions.token, {
      enter: (socket, userAgent) => void serve(agentEndpoint, socket, clientName(userAgent)),
      async version() {
        const { result } = await chrome.send(ROOT, 'Browser.getVersion');
        return {
          Browser: result?.product,
          'Protocol-Version': result?.protocolVersion,
          'User-Agent': result?.userAgent,
          'V8-Version': result?.jsVersion,
          webSocketDebuggerUrl: endpoint,
        };
      },
    });
    onEnd(agentEndpoint.lifetime, () => {
      retire();
      agentEndpoints.delete(agentEndpoint);
    });
    agentEndpoints.add(agentEndpoint);
    return agentEndpoint;
  }

  async function leave(): Promise<void> {
    await Promise.all([...agentEndpoints].map((agentEndpoint) => agentEndpoint.close()));
    relayServer.close();
    await worker.call({ type: 'leave' });
    worker.stop();
  }

  return {
    port: relayServer.port,
    closed: chrome.closed,
    openEndpoint,
    async saveRun(run) {
      if (await worker.isUp()) await worker.call({ type: 'run', run });
    },
    async close() {
      await leave();
      if (options.onlySharedTabs) await extension.unload();
      chrome.close();
    },
    async closeBrowser() {
      await leave();
      void chrome.send(ROOT, 'Browser.close');
      await within(EXIT_MS, chrome.closed);
      chrome.close();
    },
  };
}
