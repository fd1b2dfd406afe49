import type { WebSocket } from 'ws';
import { TrackedActions } from './actions/tracked-actions';
import { WorkerLink } from './actions/worker-link';
import type { EndpointOptions, Relay, RelayOptions } from './api';
import type { Browser } from './browser';
import { Chrome, ROOT } from './cdp/chrome';
import { Turns, within } from './cdp/waiting';
import { clientName } from './clients/identify';
import { Targets } from './hiding/targets';
import { DeadEnd } from './network/dead-end';
import { Requests } from './network/requests';
import { OpenEndpoint } from './server/agent-endpoint';
import { RelayServer } from './server/relay-server';
import { Tabs } from './tabs/tabs';

const EXIT_MS = 5000;

function assemble({ transport, extensionDir }: RelayOptions): Browser {
  const chrome = new Chrome(transport);
  const targets = new Targets(chrome);
  const worker = new WorkerLink(chrome, targets, () => [...browser.actions.sessions.keys()]);
  const browser: Browser = {
    chrome,
    targets,
    worker,
    extensionDir,
    actions: new TrackedActions(worker),
    tabs: new Tabs(() => browser),
    deadEnd: new DeadEnd(chrome),
    requests: new Requests(() => browser),
  };
  targets.on('revealed', ([info]) => {
    void browser.tabs.of(targets.pageOf(info?.targetId ?? ''))?.dropHiddenHistory();
  });
  return browser;
}

/** Pauses requests and new pages across the browser, but only while some agent is connected. */
function lookout({ chrome, deadEnd, requests, tabs }: Browser) {
  const turns = new Turns();
  let agents = 0;
  let sessions: (string | undefined)[] = [];
  return {
    join: () =>
      turns.take(async () => {
        if (agents++ > 0) return;
        const [first, other] = await Promise.all([
          chrome.attachToBrowser(),
          chrome.attachToBrowser(),
        ]);
        const second = first && (await chrome.attachBeside(first));
        sessions = [second, first, other];
        if (!first || !second || !other) return;
        await Promise.all([
          deadEnd.open(first),
          requests.intercept(second),
          tabs.coverPopups(other),
        ]);
      }),
    leave: () =>
      turns.take(async () => {
        if (--agents === 0) await Promise.all(sessions.map((s) => s && chrome.detach(s)));
      }),
  };
}

export async function startRelay(options: RelayOptions): Promise<Relay> {
  const browser = assemble(options);
  const { chrome, targets, worker } = browser;
  const relayServer = new RelayServer();
  try {
    await relayServer.listen(options.port);
    await targets.discover();
    await worker.start(options.extensionDir);
  } catch (error) {
    relayServer.close();
    chrome.close();
    throw error;
  }
  void chrome.closed.then(() => relayServer.close());

  const agentEndpoints = new Set<OpenEndpoint>();
  const agents = lookout(browser);

  async function serve(
    agentEndpoint: OpenEndpoint,
    socket: WebSocket,
    userAgent?: string,
  ): Promise<void> {
    const [session] = await Promise.all([chrome.attachToBrowser(), agents.join(), worker.isUp()]);
    if (session && agentEndpoints.has(agentEndpoint) && socket.readyState === socket.OPEN) {
      socket.resume();
      await agentEndpoint.accept(socket, session, clientName(userAgent));
    } else {
      socket.terminate();
      if (session) await chrome.detach(session);
    }
    await agents.leave();
  }

  function openEndpoint(endpointOptions: EndpointOptions): OpenEndpoint {
    const endpoint = `ws://127.0.0.1:${relayServer.port}/${endpointOptions.token}`;
    const retire = relayServer.open(endpointOptions.token, {
      enter: (socket, userAgent) => void serve(agentEndpoint, socket, userAgent),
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
    const agentEndpoint: OpenEndpoint = new OpenEndpoint(browser, endpointOptions, endpoint, () => {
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
