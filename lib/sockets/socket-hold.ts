// Chrome cannot pause a message on a WebSocket, so a wrapper in the page holds it until it is judged.
import { type HeldRequest, SOCKET_MESSAGE } from '../model/request';
import { z } from '../model/zod';
import { isKeepAlive } from './keep-alive';
import { takeNatives } from './natives';
import { type Handle, wrapSockets } from './wrapper';

export interface SocketHoldOptions {
  /** Gives a command's result. For an error it rejects, or gives nothing. */
  send(method: string, params: Record<string, unknown>): Promise<unknown>;
  /** What the CDP session is attached to: a page or a frame in another process, or any worker. */
  of: 'documents' | 'worker';
  /**
   * Called for each message as it is sent, without waiting for earlier ones. Its signal aborts when
   * the message can no longer leave. A rejection is a no.
   */
  judge(request: HeldRequest, signal: AbortSignal, frameId?: string): Promise<boolean>;
  /** Aborting drops what is held, and lets later messages pass. */
  signal: AbortSignal;
}

const LONGEST_BODY = 1_000_000;

/** Strict, because a stack trace shows any script the functions and receivers of sloppy code. */
const wrapping = (
  variable: string,
) => `(() => { 'use strict'; return typeof WebSocket === 'function' &&
  (${wrapSockets})((${takeNatives})(), ${LONGEST_BODY}, (handle) => { ${variable} = handle; }); })()`;

const NewContext = z.object({
  context: z.object({
    uniqueId: z.string(),
    origin: z.string(),
    auxData: z.object({ frameId: z.string().optional() }).optional(),
  }),
});
const AddedScript = z.object({ identifier: z.string() });
const AnObject = z.object({ result: z.object({ objectId: z.string() }) });
const Lines = z.object({ result: z.object({ value: z.string().min(1) }) });

const NewMessage = z.object({ id: z.int(), url: z.string(), body: z.string(), isCut: z.boolean() });
const News = z.union([NewMessage, z.object({ gone: z.int() })]);

function newsIn(line: string): z.infer<typeof News> | undefined {
  try {
    return News.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

interface WrappedContext {
  /** Of the wrapper's handle. */
  objectId: Promise<string | undefined>;
  frameId: string | undefined;
  /** The messages that are being judged, by id. */
  waiting: Map<number, AbortController>;
}

function withdrawMessages({ waiting }: WrappedContext): void {
  for (const withdrawal of waiting.values()) withdrawal.abort();
}

/**
 * Holds the messages of one CDP session's target. Make it before anything else enables `Runtime` or
 * resumes the target on that session, and pass it the session's events.
 */
export class SocketHold {
  /** Resolves once the documents or the worker that exist now are covered. */
  readonly ready: Promise<void>;
  /** Resolves after the signal has aborted, once the session may be detached. */
  readonly left: Promise<void>;
  /**
   * The wrapper of a new or cached document leaves its handle in a variable of this name until we
   * fetch it. Unlike a property of the window, no script can list that.
   */
  private readonly variable = `_${crypto.randomUUID().replaceAll('-', '')}`;
  private readonly contexts = new Set<WrappedContext>();
  private isListening = true;

  constructor(private readonly options: SocketHoldOptions) {
    const { of, signal } = options;
    if (signal.aborted) {
      this.isListening = false;
      this.ready = this.left = Promise.resolve();
      return;
    }
    const script = of === 'documents' ? this.wrapNewDocuments() : undefined;
    if (of === 'worker') void this.cover();
    this.ready = Promise.resolve(script && this.send('Runtime.enable')).then(async () => {
      await Promise.all([...this.contexts].map(({ objectId }) => objectId));
    });
    this.left = new Promise((resolve) =>
      signal.addEventListener('abort', () => resolve(this.leave(script)), { once: true }),
    );
  }

  onEvent(method: string, params: unknown): void {
    if (!this.isListening) return;
    if (method === 'Inspector.targetCrashed') {
      // Chrome leaves the commands to a crashed target unanswered.
      this.contexts.forEach(withdrawMessages);
      this.contexts.clear();
    } else if (this.options.of === 'worker') {
      // A service worker that starts again keeps its target.
      if (method === 'Inspector.targetReloadedAfterCrash') void this.cover();
    } else if (method === 'Runtime.executionContextCreated') {
      const { uniqueId, origin, auxData } = NewContext.parse(params).context;
      if (!origin.startsWith('chrome-extension:')) void this.cover(uniqueId, auxData?.frameId);
    }
  }

  private send(method: string, params: Record<string, unknown> = {}): Promise<unknown> {
    return this.options.send(method, params).catch(() => undefined);
  }

  private async call<M extends keyof Handle>(
    context: WrappedContext,
    name: M,
    ...args: Parameters<Handle[M]>
  ) {
    const objectId = await context.objectId;
    if (!objectId) return undefined;
    return this.send('Runtime.callFunctionOn', {
      objectId,
      functionDeclaration: `function () { 'use strict'; return this.${name}(${args.join()}); }`,
      awaitPromise: name === 'next',
      returnByValue: true,
      silent: true,
    });
  }

  private async wrapNewDocuments(): Promise<string | undefined> {
    void this.send('Page.enable');
    const source = `let ${this.variable} = ${wrapping(this.variable)};`;
    const added = await this.send('Page.addScriptToEvaluateOnNewDocument', { source });
    return AddedScript.safeParse(added).data?.identifier;
  }

  /** Fetches the handle of a context's wrapper, wrapping it first if need be, and serves it. */
  private async cover(uniqueContextId?: string, frameId?: string): Promise<void> {
    const { variable } = this;
    const there = { uniqueContextId, silent: true };
    // This fails, harmlessly, where it is declared already. A worker has no need of it, and no time.
    if (uniqueContextId)
      void this.send('Runtime.evaluate', { expression: `let ${variable};`, ...there });
    const objectId = this.send('Runtime.evaluate', {
      expression: `typeof ${variable} === 'object' ? [${variable}, ${variable} = undefined][0] : ${wrapping(variable)}`,
      ...there,
    }).then((answer) => AnObject.safeParse(answer).data?.result.objectId);
    const context: WrappedContext = { objectId, frameId, waiting: new Map() };
    this.contexts.add(context);

    for (;;) {
      const lines = Lines.safeParse(await this.call(context, 'next')).data?.result.value;
      // The context has gone, or its wrapper has left.
      if (!lines) break;
      for (const news of lines.split('\n').filter(Boolean).map(newsIn)) {
        if (!news || this.options.signal.aborted) continue;
        if ('gone' in news) context.waiting.get(news.gone)?.abort();
        else void this.judge(context, news);
      }
    }
    withdrawMessages(context);
    this.contexts.delete(context);
  }

  private async judge(context: WrappedContext, message: z.infer<typeof NewMessage>): Promise<void> {
    const { id, url, body, isCut } = message;
    const request: HeldRequest = { method: SOCKET_MESSAGE, url, via: 'socket', body };
    if (isCut) request.hasUnseenPart = true;
    const withdrawal = new AbortController();
    const { signal } = withdrawal;
    context.waiting.set(id, withdrawal);
    const isAllowed = await this.options.judge(request, signal, context.frameId).catch(() => false);
    context.waiting.delete(id);
    if (!signal.aborted) await this.call(context, 'settle', id, isAllowed, isKeepAlive(url, body));
  }

  /** A document that starts before the script is removed is wrapped too, so that comes first. */
  private async leave(script: Promise<string | undefined> | undefined): Promise<void> {
    this.contexts.forEach(withdrawMessages);
    const identifier = await script;
    if (identifier) await this.send('Page.removeScriptToEvaluateOnNewDocument', { identifier });
    this.isListening = false;
    await Promise.all([...this.contexts].map((context) => this.call(context, 'leave')));
  }
}
