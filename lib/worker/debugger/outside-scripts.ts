import type { Protocol } from 'devtools-protocol';
import type { TabEvent } from '../../model/request';
import { reachOf } from '../../policy/requests/script';
import type { DebuggerSession } from './debugger-session';

/** In the source of every script that this worker runs in a page. */
export const OWN_MARK = `countersign-own:${crypto.randomUUID()}`;

/** The worlds in which Playwright and Puppeteer keep their helpers. */
const HELPER_WORLD = /^__(playwright|puppeteer)_utility_world/;
/** Their helpers in the page's world. What those evaluate for a caller is a script of its own. */
const HELPER_CODE = [
  /const module = \{\};/,
  /^\(\(utilityScript, [^)]*\) => utilityScript\.evaluate\(/,
  /\binjected\d*\.eval\(/,
  /^\(injected, e\) => "JSHandle@" \+ injected\.previewNode\(e\)$/,
  /^\(injected, \{ expression\b[^}]*\}\) => \{\s*let evaledExpression;/,
  /^\(\(\{ \w+Poller, createFunction \}/,
  /^\((async )?\(?poller\)? => \{\s*(void|return|await) poller\.\w+\(\);\s*\}\s*\)$/,
];
/** Puppeteer names a script after the function that evaluates it. */
const HELPER_NAME = /^pptr:internal$/;

const SCRIPT_NAME = /\s*\/\/# sourceURL=\S*/;
const UNKNOWN_SCRIPT: TabEvent = { type: 'script' };
const KEPT_SOURCE_BYTES = 10_000_000;
/** A page in a dialog or a synchronous request reports nothing. */
const SILENCE_MS = 2_000;

/** Tells of each script that is evaluated from outside the page, and may change something. */
export class OutsideScripts {
  private readonly outside = new Set<string>();
  private readonly helperWorlds = new Set<number>();
  private readonly reading = new Set<Promise<void>>();
  private isOn = false;

  constructor(
    private readonly session: DebuggerSession,
    private readonly report: (event: TabEvent) => void,
  ) {
    session.on('Runtime.executionContextCreated', ({ context: { id, name } }) => {
      if (HELPER_WORLD.test(name)) this.helperWorlds.add(id);
    });
    session.on('Runtime.executionContextsCleared', () => {
      this.helperWorlds.clear();
      this.outside.clear();
    });
    session.on('Debugger.scriptParsed', (script) => this.onParsed(script));
  }

  async start(): Promise<void> {
    const { session } = this;
    void session.attempt('Debugger.setSkipAllPauses', { skip: true });
    // This first reports every older script.
    await session.send('Debugger.enable', { maxScriptsCacheSize: KEPT_SOURCE_BYTES });
    this.isOn = true;
    await this.roundTrip();
  }

  /** Resolves once every script that has run is reported. Word of a request can overtake that of its script. */
  async caughtUp(): Promise<void> {
    if (!this.isOn) return;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const deadline = setTimeout(resolve, SILENCE_MS, false);
    void this.roundTrip().then(() => Promise.all(this.reading).then(() => resolve(true)));
    if (!(await promise)) this.report(UNKNOWN_SCRIPT);
    clearTimeout(deadline);
  }

  /** Chrome answers this even in a busy page. It also keeps a `debugger` statement from pausing. */
  private roundTrip(): Promise<boolean> {
    return this.session.attempt('Debugger.setBreakpointsActive', { active: false });
  }

  private onParsed(script: Protocol.Debugger.ScriptParsedEvent): void {
    const { scriptId, url, embedderName, stackTrace, executionContextId } = script;
    if (!this.isOn || embedderName || url === OWN_MARK) return;
    if (this.helperWorlds.has(executionContextId) || script.scriptLanguage === 'WebAssembly')
      return;
    // What has no address is the page's only if a script of the page compiled it.
    const [compiler] = stackTrace?.callFrames ?? [];
    if (compiler && !this.outside.has(compiler.scriptId)) return;
    this.outside.add(scriptId);
    if (HELPER_NAME.test(url)) return;
    const reading = this.read(scriptId).then(() => void this.reading.delete(reading));
    this.reading.add(reading);
  }

  private async read(scriptId: string): Promise<void> {
    const answer = await this.session
      .send('Debugger.getScriptSource', { scriptId })
      .catch(() => {});
    if (!answer) return this.session.signal.aborted ? undefined : this.report(UNKNOWN_SCRIPT);
    if (answer.scriptSource.includes(OWN_MARK)) return;
    const source = answer.scriptSource.replace(SCRIPT_NAME, '');
    if (HELPER_CODE.some((helper) => helper.test(source))) return;
    const reach = reachOf(source);
    if (reach === 'reads') return;
    if (reach === 'scrolls') return this.report({ type: 'scroll' });
    if (reach === 'focuses') return this.report({ type: 'key' });
    this.report({ type: 'script', source, direct: reach === 'controls' });
  }
}
