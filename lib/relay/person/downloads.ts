// Chrome has one download folder for a whole profile, and Playwright would point it at one that it deletes.
// So Chrome keeps its own, and each file of the agent's is moved to where its client expects it.
import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { z } from '../../model/zod';
import { type Chrome, type ChromeEvent, ROOT } from '../cdp/chrome';
import { type Command, DONE, failure, type Reply } from '../cdp/command';
import { type Deferred, deferred, Recent, within } from '../cdp/waiting';

/** Past this the client hears that the download is over, so that its other events flow again. */
const MOVE_MS = 30_000;

const Wish = z.union([
  z.object({ behavior: z.enum(['allow', 'allowAndName']), downloadPath: z.string().min(1) }),
  z.object({ behavior: z.enum(['deny', 'default']) }),
]);

/** Where an agent's download comes from. */
export interface Source {
  context: string | undefined;
  /** False if it could be the person's after all, as from a PDF viewer's button. They then keep a copy. */
  isSurelyAgents: boolean;
}

interface Download extends Source {
  /** Absent if it stays where Chrome puts it. */
  destination?: string;
  placed: Deferred<void>;
}

async function place(from: string, to: string, moves: boolean): Promise<void> {
  await mkdir(path.dirname(to), { recursive: true });
  if (moves) await rename(from, to).catch(() => copyFile(from, to).then(() => rm(from)));
  else if (from !== to) await copyFile(from, to);
}

/** One client's downloads in the browser's default context. Its own contexts hold nothing of the person's. */
export class Downloads {
  private wish: z.infer<typeof Wish> = { behavior: 'default' };
  private wantsEvents = false;
  private readonly ownContexts = new Set<unknown>();
  private readonly agents = new Recent<string, Download>(1000);

  constructor(private readonly chrome: Pick<Chrome, 'send'>) {}

  /** Answers `setDownloadBehavior` in Chrome's place, unless it names a context. */
  setBehavior({ method, params }: Command, onBrowser: string): Promise<Reply> | Reply | undefined {
    if (method.startsWith('Browser.')) this.wantsEvents = params.eventsEnabled === true;
    if (params.browserContextId) return void this.ownContexts.add(params.browserContextId);
    const wish = Wish.safeParse(params).data;
    if (!wish) return failure('The behavior is unknown, or needs a downloadPath.', -32602);
    this.wish = wish;
    const asChromeDoes = { behavior: 'default', eventsEnabled: true } as const;
    return this.chrome
      .send(onBrowser, 'Browser.setDownloadBehavior', asChromeDoes)
      .then((reply) => (reply.error ? reply : DONE));
  }

  /** Whether the client hears of it, or what that waits for. `sourceOf` gives nothing for a frame of the person's. */
  admits(
    { method, params }: ChromeEvent,
    sourceOf: (frameId: string) => Source | undefined,
  ): boolean | Promise<unknown> {
    const isHeard = this.wantsEvents || !method.startsWith('Browser.');
    if (method === 'Browser.downloadWillBegin' || method === 'Page.downloadWillBegin') {
      const source = sourceOf(params.frameId);
      if (source && !this.agents.has(params.guid)) this.begin(params, source);
      return isHeard && this.agents.has(params.guid);
    }
    if (method !== 'Browser.downloadProgress' && method !== 'Page.downloadProgress') return true;
    const download = this.agents.get(params.guid);
    if (!download?.destination || params.state !== 'completed') return isHeard && !!download;
    if (method === 'Browser.downloadProgress') {
      // A file that cannot be moved, as from a browser on another machine, stays in Chrome's folder.
      const placing = place(params.filePath ?? '', download.destination, download.isSurelyAgents);
      download.placed.resolve(placing.catch(() => {}));
      params.filePath = download.destination;
    }
    return isHeard && within(MOVE_MS, download.placed.promise);
  }

  private begin(
    { guid, suggestedFilename }: { guid: string; suggestedFilename: string },
    source: Source,
  ) {
    const { wish } = this;
    const download: Download = { ...source, placed: deferred() };
    this.agents.set(guid, download);
    if (this.ownContexts.has(source.context)) return;
    if (wish.behavior === 'deny') void this.chrome.send(ROOT, 'Browser.cancelDownload', { guid });
    if (!('downloadPath' in wish)) return;
    const name = wish.behavior === 'allowAndName' ? guid : path.basename(suggestedFilename);
    download.destination = path.resolve(wish.downloadPath, name);
  }
}
