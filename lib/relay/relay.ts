import type { WebSocket } from 'ws';
import { Steps } from './actions/tracked-actions';
import { WorkerLink } from './actions/worker-link';
import type { Relay, RelayOptions, SeatOptions } from './api';
import type { Browser } from './browser';
import { Chrome, ROOT } from './cdp/chrome';
import { Turns, within } from './cdp/waiting';
import { clientName } from './clients/identify';
import { Targets } from './hiding/targets';
import { DeadEnd } from './network/dead-end';
import { Requests } from './network/requests';
import { RelaySeat } from './server/agent-endpoint';
import { Door } from './server/relay-server';
import { Tabs } from './tabs/tabs';

const EXIT_MS = 5000;

function assemble({ transport, extensionDir }: RelayOptions): Browser {
  const chrome = new Chrome(transport);
  const targets = new Targets(chrome);
  const worker = new WorkerLink(chrome, targets, () => [...browser.steps.sessions.keys()]);
  const browser: Browser = {
    chrome,
    targets,
    worker,
    extensionDir,
    steps: new Steps(worker),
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
  const door = new Door();
  try {
    await door.listen(options.port);
    await targets.discover();
    await worker.start(options.extensionDir);
  } catch (error) {
    door.close();
    chrome.close();
    throw error;
  }
  void chrome.closed.then(() => door.close());

  const seats = new Set<RelaySeat>();
  const agents = lookout(browser);

  async function serve(seat: RelaySeat, socket: WebSocket, userAgent?: string): Promise<void> {
    const [session] = await Promise.all([chrome.attachToBrowser(), agents.join(), worker.isUp()]);
    if (session && seats.has(seat) && socket.readyState === socket.OPEN) {
      socket.resume();
      await seat.accept(socket, session, clientName(userAgent));
    } else {
      socket.terminate();
      if (session) await chrome.detach(session);
    }
    await agents.leave();
  }

  function openSeat(seatOptions: SeatOptions): RelaySeat {
    const endpoint = `ws://127.0.0.1:${door.port}/${seatOptions.token}`;
    const retire = door.open(seatOptions.token, {
      enter: (socket, userAgent) => void serve(seat, socket, userAgent),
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
    const seat: RelaySeat = new RelaySeat(browser, seatOptions, endpoint, () => {
      retire();
      seats.delete(seat);
    });
    seats.add(seat);
    return seat;
  }

  async function leave(): Promise<void> {
    await Promise.all([...seats].map((seat) => seat.close()));
    door.close();
    await worker.call({ type: 'leave' });
    worker.stop();
  }

  return {
    port: door.port,
    closed: chrome.closed,
    openSeat,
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
