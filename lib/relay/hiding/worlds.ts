import type { Protocol } from 'devtools-protocol';
import type { ChromeEvent } from '../cdp/chrome';
import { type Command, failure, numberIn, type Params, type Reply, stringIn } from '../cdp/command';
import type { Context } from '../cdp/context';
import { EXTENSION_ORIGIN, isOfAnExtension } from './urls';

/** Chrome's own words, which clients match to know that a page has navigated. */
export const NO_CONTEXT = failure('Cannot find context with specified id');

const OBJECT_PARAMS = ['objectId', 'promiseObjectId', 'prototypeObjectId', 'errorObjectId'];

const isHidden = (context?: Context) => context?.world === 'gate' || context?.world === 'extension';

/** An object id is "isolate.context.serial". */
const partsOf = (objectId: string) => objectId.split('.').map(Number);

export function contextOf(description: Protocol.Runtime.ExecutionContextDescription): Context {
  const { id, uniqueId, name, origin, auxData } = description;
  let world: Context['world'] = auxData?.isDefault ? 'main' : 'other';
  // An agent can give a world any name, but not an extension's origin.
  if (isOfAnExtension(origin)) world = origin === EXTENSION_ORIGIN ? 'gate' : 'extension';
  return { id, uniqueId, name, origin, frameId: auxData?.frameId, world };
}

/** What the relay's own CDP session has seen of a target. */
export interface KnownWorlds {
  readonly contexts: ReadonlyMap<number, Context>;
  /** The id of some object in the gate's world. */
  gateObjectId(): Promise<string | undefined>;
}

/** The script worlds of one target, as one CDP session of a client may know and use them. */
export class Worlds {
  /** As reported on the client's CDP session, which can be ahead of the relay's own. */
  private readonly contexts = new Map<number, Context>();

  constructor(private readonly attached: () => KnownWorlds | undefined) {}

  /** Whether the client may see the event. */
  shows({ method, params }: ChromeEvent): boolean {
    switch (method) {
      case 'Runtime.executionContextCreated': {
        const context = contextOf(params.context);
        this.contexts.set(context.id, context);
        return !isHidden(context);
      }
      case 'Runtime.executionContextDestroyed': {
        const context = this.contexts.get(params.executionContextId);
        this.contexts.delete(params.executionContextId);
        return !isHidden(context);
      }
      case 'Runtime.executionContextsCleared':
        this.contexts.clear();
        return true;
      case 'Runtime.consoleAPICalled':
      case 'Runtime.bindingCalled':
        return !isHidden(this.find(params.executionContextId));
      case 'Runtime.exceptionThrown':
        return !isHidden(this.find(params.exceptionDetails.executionContextId));
      case 'Console.messageAdded':
        return !isOfAnExtension(params.message.url ?? '');
      case 'Debugger.scriptParsed':
      case 'Debugger.scriptFailedToParse':
        return !isOfAnExtension(params.url) && !isHidden(this.find(params.executionContextId));
      default:
        return true;
    }
  }

  /** A client that does not enable `Runtime` knows contexts that only the relay's session has seen. */
  mustLookUp({ params }: Command): boolean {
    const id = contextIdIn(params);
    return id !== undefined && !this.contexts.has(id);
  }

  /** Whether the command calls on an object in a world that the client made for its own helpers. */
  isInHelperWorld({ params }: Command): boolean {
    return this.find(objectContextIn(params))?.world === 'other';
  }

  /** The world that a script runs in, if its command names one. */
  of({ params }: Command): Context | undefined {
    return this.find(contextIdIn(params) ?? objectContextIn(params));
  }

  /** Whether the command calls on an object in a world that the client has not been told the end of. */
  isLive({ params }: Command): boolean {
    return this.contexts.has(objectContextIn(params) ?? Number.NaN);
  }

  /** Whether the command names a hidden world, or an object in one. */
  reaches(command: Command): boolean | Promise<boolean> {
    const { params } = command;
    if (isHidden(this.find(contextIdIn(params)))) return true;
    const attached = this.attached();
    const uniqueId = stringIn(params, 'uniqueContextId');
    if (uniqueId) {
      const known = [...this.contexts.values(), ...(attached?.contexts.values() ?? [])];
      if (isHidden(known.find((context) => context.uniqueId === uniqueId))) return true;
    }
    for (const name of OBJECT_PARAMS) {
      const [isolate, id] = partsOf(stringIn(params, name) ?? '');
      if (!isHidden(this.find(id))) continue;
      // A handle from before a navigation can have the same context number, in another process.
      return Promise.resolve(attached?.gateObjectId()).then(
        (ours) => ours === undefined || partsOf(ours)[0] === isolate,
      );
    }
    return false;
  }

  /**
   * Context numbers start again in each process, so a command sent during a navigation could land in
   * our world of the next page. This names the context in a way that cannot, or gives nothing.
   */
  pinned({ method, params }: Command): Params | undefined {
    const id = contextIdIn(params);
    if (id === undefined) return params;
    const context = this.find(id);
    if (!context) return undefined;
    const rest = { ...params, contextId: undefined, executionContextId: undefined };
    if (method === 'Runtime.addBinding') return { ...rest, executionContextName: context.name };
    if (method !== 'Runtime.evaluate' && method !== 'Runtime.callFunctionOn') return params;
    return { ...rest, uniqueContextId: context.uniqueId };
  }

  private find(id: number | undefined): Context | undefined {
    if (id === undefined) return undefined;
    return this.contexts.get(id) ?? this.attached()?.contexts.get(id);
  }
}

const contextIdIn = (params: Params) =>
  numberIn(params, 'executionContextId') ?? numberIn(params, 'contextId');

const objectContextIn = (params: Params) => partsOf(stringIn(params, 'objectId') ?? '')[1];

export const unpinned = (reply: Reply): Reply =>
  reply.error?.message === 'uniqueContextId not found' ? NO_CONTEXT : reply;
