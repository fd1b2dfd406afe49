import type { ChromeEvent } from '../cdp/chrome';
import type { Context } from '../cdp/context';
import { within } from '../cdp/waiting';

/** An action ends as soon as its page has gone. One that waits elsewhere must not stop the client's events. */
const LONGEST_WAIT_MS = 2000;

/** Chrome reports the end of a document in several events, in no fixed order. */
function ends({ method, params }: ChromeEvent, world: Context | undefined): boolean {
  switch (method) {
    case 'Runtime.executionContextsCleared':
      return true;
    case 'Runtime.executionContextDestroyed':
      return params.executionContextId === world?.id;
    case 'Page.frameDetached':
      return params.frameId === world?.frameId;
    case 'Page.frameNavigated':
      return !params.frame.parentId || params.frame.id === world?.frameId;
    default:
      return false;
  }
}

/**
 * One CDP session's scripts that Chrome has answered, and whose client has not been told yet. A client that
 * hears first that the script's world has ended takes it for not run, and Playwright runs it again.
 */
export class HeldAnswers {
  private readonly unanswered = new Set<number | undefined>();
  private readonly held = new Map<number | undefined, { world?: Context; given?: () => void }>();

  expect(id: number): void {
    this.unanswered.add(id);
  }

  /** A rejection or a dialog can have answered the client before Chrome does. */
  hold(id: number, world: Context | undefined): void {
    if (this.unanswered.has(id)) this.held.set(id, { world });
  }

  /** What the event has to wait for, if anything. */
  aheadOf(event: ChromeEvent): Promise<unknown> | undefined {
    const answers = [...this.held.values()]
      .filter(({ world, given }) => !given && ends(event, world))
      .map((answer) => new Promise<void>((given) => Object.assign(answer, { given })));
    return answers.length ? within(LONGEST_WAIT_MS, Promise.all(answers)) : undefined;
  }

  /** Returns whether an event waits for this answer, which must then be written at once. */
  release(id: number | undefined): boolean {
    const given = this.held.get(id)?.given;
    this.unanswered.delete(id);
    this.held.delete(id);
    given?.();
    return given !== undefined;
  }
}
