import type { Protocol } from 'devtools-protocol';
import type { WebSocket } from 'ws';
import { LIMITS } from '../../model/limits';
import { parseUrl } from '../../model/plain-data';
import { type Call, deny, OWN_ACTIONS } from '../actions/own-actions';
import { GATE_IS_DOWN, type TrackedActions } from '../actions/tracked-actions';
import type { WorkerLink } from '../actions/worker-link';
import { type CdpSession, NO_CDP_SESSION, ROOT } from '../cdp/chrome';
import {
  type Answer,
  type Command,
  DONE,
  failure,
  parseCommand,
  type Reply,
  rejectionOf,
} from '../cdp/command';
import { onEnd } from '../cdp/waiting';
import type { Adapter } from '../clients/adapter';
import { adapterFor } from '../clients/identify';
import { isScriptUrl, sourceOf } from '../clients/script-source';
import type { Attachment } from '../hiding/attachment';
import { FLOOR, floorOf, tamed, treatmentOf } from '../hiding/guards';
import { MaskedRequests } from '../hiding/masked-requests';
import type { Treatment } from '../hiding/methods';
import { overrideOf } from '../hiding/overrides';
import type { SecretMask } from '../hiding/secret-mask';
import { View } from '../hiding/view';
import { NO_CONTEXT, unpinned } from '../hiding/worlds';
import type { AgentTabs } from '../network/agent-tabs';
import { causeOf, causeOfScript } from '../network/command-causes';
import type { RequestJudge } from '../network/request-judge';
import { BesidePerson, type PersonParts } from '../person/beside-person';
import { marked } from '../scripts/script-marks';
import type { Tab } from '../tabs/tab';
import { ClientFloors, type FloorParts } from './client-floors';
import { Opening, type OpeningParts } from './opening';
import { type ScriptParts, ScriptRunner } from './script-runner';
import type { AgentSession } from './session';

const NAVIGATES = /^Page\.(navigate|navigateToHistoryEntry|reload)$/;
const SHOWS_TAB = /^Page\.(navigate|reload|bringToFront)/;
/** These give what fields hold, and the frames first have to say which of that is secret. */
const READS_FIELDS = /^(DOM|DOMSnapshot|Accessibility)\.(get|capture|describe|query)/;
/** An acting command this long after an action began to wait is no part of the same gesture. */
const GIVEN_UP_MS = 1000;
const UNREAD_BYTES = 4 * LIMITS.relayMessageBytes;

type ConnectionParts = PersonParts &
  OpeningParts &
  FloorParts &
  ScriptParts & {
    worker: Pick<WorkerLink, 'answers' | 'call' | 'isUp'>;
    actions: Pick<TrackedActions, 'abandon'>;
    agentTabs: Pick<AgentTabs, 'addInitScript'>;
    judge: Pick<RequestJudge, 'judgeLoad'>;
    secrets: SecretMask;
    extensionDir: string;
  };

interface Client {
  socket: WebSocket;
  /** The product that its User-Agent names. */
  name: string | undefined;
  /** Its own CDP session on the browser. */
  cdpSession: CdpSession;
  /** Aborts when its socket closes. */
  lifetime: AbortSignal;
}

/** One client's socket: it takes each command through the guards, and on to its treatment. */
export class Connection {
  private readonly socket: WebSocket;
  private readonly view: View<Tab>;
  private readonly person: BesidePerson;
  private readonly adapter: Adapter;
  private readonly masked: MaskedRequests;
  private readonly floors: ClientFloors;
  private readonly opening: Opening;
  private readonly scripts: ScriptRunner;
  /** What the relay has proposed and not yet answered, by command, so that a retry joins it. */
  private readonly proposed = new Map<string, Promise<Answer>>();

  constructor(
    private readonly parts: ConnectionParts,
    private readonly session: AgentSession,
    { socket, name, cdpSession, lifetime }: Client,
  ) {
    const { chrome, targets, worker } = parts;
    const setRetrying = (on: boolean) =>
      void worker.call({ type: 'retrying', session: session.id, on });
    this.socket = socket;
    this.masked = new MaskedRequests(parts.secrets);
    this.person = new BesidePerson(parts, session.agent, cdpSession, lifetime);
    this.view = new View(chrome, targets, session, this.person, cdpSession, (message) =>
      this.write(message),
    );
    this.adapter = adapterFor(name, setRetrying, lifetime);
    this.floors = new ClientFloors(parts, this.view, session.agent);
    this.opening = new Opening(parts, session);
    this.scripts = new ScriptRunner(parts, session, this.adapter);
    onEnd(lifetime, () => this.view.onDisconnect());
    socket.on('message', (data) => void this.receive(data.toString()));
  }

  /** Detaching also disposes of the contexts that the client asked to have disposed of. */
  close(): Promise<void> {
    return this.view.close();
  }

  private write(message: object): void {
    this.masked.note(message);
    if (this.socket.bufferedAmount > UNREAD_BYTES) this.socket.terminate();
    else this.socket.send(this.parts.secrets.serialise(message));
  }

  private async receive(text: string): Promise<void> {
    const parsed = parseCommand(text);
    if ('reply' in parsed) return this.view.answer(parsed, parsed.reply);
    const command = this.masked.restored(parsed.command);
    const attachment = this.view.attachmentOf(command.sessionId);
    if (!attachment || attachment.isCut) {
      return this.view.answer(command, NO_CDP_SESSION);
    }
    const turn = this.person.awaitDone(command, attachment);
    if (turn && !(await turn)) return;
    attachment.answers.expect(command.id);
    const tabId = attachment.tab?.id ?? '';
    const handling = this.handle(command, attachment).catch((error: Error) =>
      failure(`The relay could not handle ${command.method}: ${error.message}`),
    );
    const answer = await this.session.unlessStopped(attachment.tab, handling);
    const done = this.person.awaitDone(command, attachment);
    if (done) await done;
    if (typeof answer === 'string') this.adapter.rejected?.(command, tabId, answer);
    else this.adapter.after?.(command, tabId, answer);
    const rejection = (message: string) =>
      this.adapter.overlooksException?.(command) ? failure(message) : rejectionOf(command, message);
    this.view.answer(command, typeof answer === 'string' ? rejection(answer) : answer);
  }

  /** Awaits nothing on the way of an ordinary command, so that commands reach Chrome in their order. */
  private async handle(command: Command, attachment: Attachment<Tab>): Promise<Answer> {
    const { session, adapter } = this;
    const { chrome, targets, worker, extensionDir } = this.parts;
    const { worlds, targetId } = attachment;
    // On the browser's CDP session, a trace holds the addresses of every tab.
    const spies = this.parts.shared && command.method === 'Tracing.start' && !attachment.tab;
    const treatment = spies ? 'ask' : treatmentOf(command);
    const tab = this.tabOf(command, attachment);
    const forward = () => this.forward(command, attachment);
    const call: Call = { chrome, targets, session, command, attachment, tab, forward };

    if (tab) this.noticeGivingUp(command, treatment, tab);
    if (tab && (treatment === 'input' || SHOWS_TAB.test(command.method))) session.currentTab = tab;
    const swallowed = adapter.before?.(command, tab?.id ?? '');
    if (swallowed) return this.repeat(swallowed, call);
    if (worlds.mustLookUp(command)) await tab?.attachedTo(targetId)?.barrier();
    let floor = floorOf(command, extensionDir) ?? this.floors.floorOf(command, attachment);
    if (floor instanceof Promise) floor = await floor;
    if (floor) return deny(call, floor);
    // If the extension has gone, no content script is there to hold what a script does.
    if (!worker.answers && sourceOf(command) && !(await worker.isUp())) return GATE_IS_DOWN;
    if (tab && !tab.isReady && READS_FIELDS.test(command.method)) await tab.ready;
    if (command.method === 'Target.createTarget') return this.opening.createTarget(call);
    if (treatment === 'pass') return this.pass(call, tab);

    if (treatment === 'input') {
      if (!tab) return failure(`'${command.method}' wasn't found`, -32601);
      this.parts.agentTabs.touch(tab, session);
      tab.editingCommands.note(command);
      return session.inputQueueIn(tab).send({ command, adapter, via: attachment, forward });
    }
    const queue = tab && session.inputQueues.get(tab);
    if (queue?.isUnsettled && treatment !== 'dialog' && !adapter.hidesError?.(command)) {
      const isSilent =
        adapter.readsSilently?.(sourceOf(command)) && worlds.isInHelperWorld(command);
      const rejection = await (isSilent ? queue.awaitTyping() : queue.settle());
      if (rejection) return this.reject(call, rejection);
    }
    const earlier = this.mayHearOfRequest(call, treatment) && session.requests.takeEarlier();
    if (earlier) return earlier;
    if (tab && treatment === 'read' && NAVIGATES.test(command.method))
      return this.opening.navigate(call, tab);
    if (treatment === 'read') return forward();
    if (treatment === 'script') return tab ? this.scripts.run(call, tab, attachment) : forward();
    if (treatment === 'floor') return deny(call, FLOOR.method);
    const answer = await this.once(command, () => OWN_ACTIONS[treatment](call));
    return typeof answer === 'string' ? this.reject(call, answer) : answer;
  }

  /** A client drops the answer to a script whose world it has already seen end. */
  private async repeat(rejection: string, { command, attachment, tab }: Call): Promise<string> {
    await this.view.caughtUp();
    if (!attachment.worlds.isLive(command)) this.adapter.unheard?.(tab?.id ?? '', rejection);
    return rejection;
  }

  /** At once, unless the command changes what the browser sends or trusts, or sends something itself. */
  private async pass({ command, attachment, forward }: Call, tab?: Tab): Promise<Answer> {
    if (command.method === 'Network.loadNetworkResource')
      return this.parts.judge.judgeLoad(this.session, tab, String(command.params.url), forward);
    const paused = attachment.paused.of(command);
    const override = overrideOf(command, paused);
    if (!override) return forward();
    const occasion = { command, tab, paused };
    const verdict = this.session.overrides.judge(override, occasion);
    return (await attachment.paused.judged(command, verdict)) ?? forward();
  }

  private mayHearOfRequest({ command, attachment }: Call, treatment: Treatment): boolean {
    const { adapter } = this;
    if (treatment !== 'script') return treatment === 'read' && command.method.startsWith('Page.');
    if (adapter.hidesError?.(command)) return false;
    return (
      adapter.beginsCall?.(sourceOf(command), attachment.worlds.isInHelperWorld(command)) ?? true
    );
  }

  /** Tells the worker of what the command is about to do in its tab, which is then the agent's. */
  private noteCause(command: Command, { tab }: Attachment<Tab>): void {
    if (!tab) return;
    const { agentTabs } = this.parts;
    const cause = isScriptUrl(command) ? undefined : causeOf(command);
    if (cause) agentTabs.touch(tab, this.session, cause);
    if (!/^Page\.(addScriptTo|reload)/.test(command.method)) return;
    const script = causeOfScript(
      command,
      this.adapter.callersCode?.(command, false) ?? sourceOf(command),
    );
    if (script?.type === 'script') agentTabs.addInitScript(tab, this.session, script);
  }

  private tabOf({ method, params }: Command, attachment: Attachment<Tab>): Tab | undefined {
    const { tabs, targets } = this.parts;
    if (method !== 'Target.closeTarget') return attachment.tab;
    return tabs.of(targets.pageOf(String(params.targetId)));
  }

  private noticeGivingUp(command: Command, treatment: Treatment, tab: Tab): void {
    const isSure = this.adapter.givesUp?.(command, tab.id);
    if (!isSure && treatment !== 'input') return;
    for (const tracked of tab.openActions()) {
      if (tracked.session !== this.session || tracked.quiet || !tracked.waitingSince) continue;
      if (isSure || Date.now() - tracked.waitingSince > GIVEN_UP_MS)
        this.parts.actions.abandon(tracked);
    }
  }

  private async forward(command: Command, attachment: Attachment<Tab>): Promise<Reply> {
    const { chrome } = this.parts;
    const { method } = command;
    const { url } = command.params;
    // Chrome might read it otherwise than the guards did.
    if (/^(Page\.navigate|Target\.createTarget)$/.test(method) && url && !parseUrl(String(url))) {
      return failure('Cannot navigate to invalid URL');
    }
    // The only extension of note is ours, and agents may not know of it.
    if (method === 'Extensions.getExtensions') return { result: { extensions: [] } };
    if (attachment.isCut) return NO_CDP_SESSION;
    const instead = this.person.answer(command, attachment);
    if (instead) return instead;
    const pinned = attachment.worlds.pinned(command);
    if (!pinned) return NO_CONTEXT;
    const params = marked(
      { ...command, params: tamed({ ...command, params: pinned }) },
      this.session.id,
    );
    this.view.beforeForwarding(attachment, command);
    this.noteCause(command, attachment);
    const cdpSession = method === 'Browser.close' ? ROOT : attachment.cdpSession;
    const reply = unpinned(await chrome.forward(cdpSession, method, params));
    if (reply.error) return reply;
    this.floors.noteReply(command, reply);
    if (method === 'Target.getTargets') {
      const { targetInfos } = reply.result as Protocol.Target.GetTargetsResponse;
      return { result: { targetInfos: await this.view.visibleOf(targetInfos) } };
    }
    return reply;
  }

  private once({ method, params, sessionId }: Command, run: () => Promise<Answer>) {
    const key = JSON.stringify([sessionId, method, params]);
    const answer = this.proposed.get(key) ?? run().finally(() => this.proposed.delete(key));
    this.proposed.set(key, answer);
    return answer;
  }

  private async reject({ command, tab }: Call, rejection: string): Promise<Answer> {
    if (command.method !== 'Target.closeTarget' || !tab || !this.adapter.needsTabToGo)
      return rejection;
    await this.view.reattach(tab.id);
    return DONE;
  }
}
