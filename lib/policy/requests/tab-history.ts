// What has been done in a tab, as far as it bears on whose its requests are.
import type { Action } from '../../model/action';
import type { Classification } from '../../model/effect';
import { parseUrl } from '../../model/plain-data';
import type { TabEvent } from '../../model/request';
import { MASK } from '../../model/secrets';
import type { Secret } from '../../model/value';
import type { Change } from './describe';
import type { Outline } from './outline';
import { Polls } from './polls';

export interface ActionCause {
  by: 'allowed' | 'tried';
  /** Of its record. */
  id: string;
  action: Action;
  classification: Classification;
  /** A person saw its card. */
  byPerson: boolean;
  /** They allowed its effect ahead, and did not see this one. */
  isInBatch?: boolean;
  at: number;
  /** Absent while it runs. */
  endedAt?: number;
  /** A request that does what the action said has left, or, for a tried one, any that was allowed. */
  isSpent?: boolean;
  /** The deletions and payments that it has covered. */
  graveRequests?: Outline[];
  /** The page has had its one question about it answered, or this is that answer. */
  isConfirmed?: boolean;
}

export interface ScriptCause {
  by: 'script';
  id: string;
  at: number;
  source: string;
  /** The texts that are written in it. */
  literals: string[];
  /** It only worked the page's controls, which the content script catches. */
  direct: boolean;
}

export interface PlainCause {
  by: 'person' | 'visit' | 'reload' | 'hover' | 'scroll' | 'key';
  id: string;
  at: number;
  /** For a visit or a reload: the new document has not come yet. */
  isUnderway?: boolean;
  /** For a visit: the address that the agent gave. */
  url?: string;
  /** For a hover: it only brought the pointer to a control. */
  isApproach?: boolean;
}

export type TabCause = ActionCause | ScriptCause | PlainCause;

const MOST_CAUSES = 50;
const MOST_CHANGES = 50;
const MOST_SCRIPTS = 20;
const MOST_LITERALS = 200;
const MOST_WRITTEN = 200;
/** A press that comes this soon after a hover is the same gesture. */
const APPROACH_MS = 300;
/** The longest that apps put off a step so that it can be undone. */
export const UNDO_MS = 35_000;

/** A page that has kept a request tries it again soon after it loads. */
export const OUTBOX_MS = 60_000;

const LITERAL = /"((?:[^"\\\n]|\\.){1,2000})"|'((?:[^'\\\n]|\\.){1,2000})'|`([^`\\]{1,2000})`/g;

function literalsIn(source: string): string[] {
  const found = new Set<string>();
  for (const [, double, single, template] of source.matchAll(LITERAL)) {
    const text = (double ?? single ?? template ?? '')
      .replace(/\\[nrt]/g, ' ')
      .replace(/\\(.)/g, '$1');
    for (const part of text.split(/\$\{[^}]*\}/)) found.add(part);
    if (found.size >= MOST_LITERALS) break;
  }
  return [...found];
}

export const isAction = (cause?: TabCause): cause is ActionCause =>
  cause?.by === 'allowed' || cause?.by === 'tried';

export class TabHistory {
  /** The latest comes last. */
  causes: TabCause[] = [];
  /** What the agent's allowed typing has put into fields. */
  changes: Change[] = [];
  /** Scripts outlive their document in what the page has stored. */
  scripts: ScriptCause[] = [];
  polls = new Polls();
  /** The addresses that covered requests have written to. */
  written = new Set<string>();
  /** The other sites that the person has let this tab send values to. */
  partners = new Set<string>();
  /** The outline of the post that brought the document. */
  lastPost: string | undefined;
  navigatedAt = 0;
  /** The address that was last let through for the tab, until its document comes. */
  opening: string | undefined;
  /** The script that the document may still be acting on. */
  private script: ScriptCause | undefined;
  private tried: ActionCause | undefined;
  private origin: string | undefined;
  /** By origin: what its last document may have stored for its next to send. A tab's first has none. */
  private readonly kept = new Map<string | undefined, ScriptCause | ActionCause>();

  get latest(): TabCause | undefined {
    return this.causes.at(-1);
  }

  get isPersons(): boolean {
    return this.latest === undefined || this.latest.by === 'person';
  }

  /** The agent's script that the document may still be acting on. */
  get looseScript(): ScriptCause | undefined {
    return this.script;
  }

  /** The agent may have put text or a link of its own into the document. */
  get isAltered(): boolean {
    return !!this.script || this.changes.some(({ text }) => /\/\/|www\./.test(text));
  }

  /** The latest cause that is more than a move or a scroll. */
  get lastStep(): TabCause | undefined {
    return this.causes.findLast(({ by }) => by !== 'hover' && by !== 'scroll');
  }

  /** What was never allowed, and may still be about to send something. */
  looseCause(now: number): ScriptCause | ActionCause | undefined {
    const tried = this.tried && now - this.tried.at < UNDO_MS ? this.tried : undefined;
    return this.script ?? tried;
  }

  /** What was never allowed in the origin's last document. */
  keptAcrossLoad(origin: string, now: number): ScriptCause | ActionCause | undefined {
    if (now - this.navigatedAt > OUTBOX_MS) return undefined;
    return this.kept.get(origin) ?? this.kept.get(undefined);
  }

  note(event: Exclude<TabEvent, { type: 'opened' | 'closed' }>, id: string, at: number): void {
    if (event.type === 'script') {
      const { source = '', direct = false } = event;
      const script = {
        by: 'script',
        id,
        at,
        source,
        literals: literalsIn(source),
        direct,
      } as const;
      if (!direct || this.script?.direct !== false) this.script = script;
      this.scripts = [...this.scripts, script].slice(-MOST_SCRIPTS);
      this.add(script);
    } else if (event.type === 'navigated') {
      const isPersons = this.isPersons;
      const loose = this.looseCause(at);
      for (const origin of [this.origin, undefined]) this.kept.delete(origin);
      if (loose) this.kept.set(this.origin, loose);
      this.origin = parseUrl(event.url ?? '')?.origin;
      this.letGo();
      this.navigatedAt = at;
      this.opening = undefined;
      for (const cause of this.causes) if ('isUnderway' in cause) cause.isUnderway = false;
      if (!isPersons) this.add({ by: 'visit', id, at });
    } else if (event.type === 'person') {
      this.letGo();
      this.kept.clear();
      Object.assign(this, { causes: [], changes: [], scripts: [] });
      this.add({ by: 'person', id, at });
    } else {
      const isUnderway = event.type === 'visit' || event.type === 'reload';
      // A run of moves or turns of the wheel must not crowd out the action before it.
      if (this.latest?.by === event.type) this.causes.pop();
      const visit = event.type === 'visit' ? event : undefined;
      const url = visit?.url && parseUrl(visit.url)?.href;
      if (isUnderway) this.opening = visit?.isJudged ? url : undefined;
      this.add({ by: event.type, id, at, ...(isUnderway && { isUnderway, url }) });
    }
  }

  /** An action is on its way to be judged. The page has seen nothing of it. */
  noteProposal(at: number): void {
    const { latest } = this;
    if (latest?.by === 'hover' && at - latest.at < APPROACH_MS) latest.isApproach = true;
  }

  noteRun(cause: ActionCause): void {
    if (this.script?.direct) this.script = undefined;
    if (cause.by === 'tried') this.tried = cause;
    // What it had to send has been answered, and the agent has gone on.
    else if (this.tried?.isSpent && cause.byPerson && cause.action.kind !== 'request')
      this.tried = undefined;
    if (cause.action.kind === 'type') this.noteTyping(cause.action);
    this.add(cause);
  }

  /** An action that did not run after all is the cause of nothing. */
  noteEnd(id: string, mayHaveRun: boolean, at: number): void {
    const cause = this.causes.find((each) => each.id === id);
    if (!isAction(cause)) return;
    cause.endedAt = at;
    if (mayHaveRun) return;
    this.causes = this.causes.filter((each) => each !== cause);
    if (this.tried === cause) this.tried = undefined;
  }

  /** An action shows a secret masked, so its text comes by itself. */
  noteSecret(text: string, secret: Secret): void {
    this.changes = [...this.changes, { text, secret }].slice(-MOST_CHANGES);
  }

  noteWritten(address: string): void {
    this.written.add(address);
    const [oldest = ''] = this.written;
    if (this.written.size > MOST_WRITTEN) this.written.delete(oldest);
  }

  /** The person has seen what these changes overwrite, and has allowed it. */
  acceptOverwrites(isCarried: (change: Change) => boolean): void {
    this.changes = this.changes.map((change) =>
      change.was && isCarried(change) ? { ...change, was: undefined } : change,
    );
  }

  /** The history of a tab that this one opens. */
  fork(): TabHistory {
    return Object.assign(new TabHistory(), this, {
      causes: [...this.causes],
      kept: new Map(this.kept),
    });
  }

  private noteTyping({ text, result, replaces, target }: Extract<Action, { kind: 'type' }>): void {
    const now = (result ?? text).text;
    if (now.includes(MASK)) return;
    const own = replaces && this.changes.find((change) => change.text.includes(replaces.text));
    const isQuery = target.purpose === 'search' || /searchbox|combobox/.test(target.role);
    const was = own ? own.was : isQuery ? undefined : replaces?.text;
    const added: Change[] = [{ text: text.text, was }];
    if (result && !text.text) added.push({ text: now, was });
    this.changes = [...this.changes, ...added].slice(-MOST_CHANGES);
  }

  private letGo(): void {
    this.script = undefined;
    this.tried = undefined;
  }

  private add(cause: TabCause): void {
    this.causes = [...this.causes, cause].slice(-MOST_CAUSES);
  }
}
