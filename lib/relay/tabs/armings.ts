import { SerialQueue } from '../../model/serial-queue';
import type { ActingSession, TrackedAction } from '../actions/tracked-action';
import { deferred } from '../cdp/waiting';

/** The tab's frames take trusted input for one session's, until `disarm`. */
export interface Arming {
  /** False if a frame did not answer, and might take the input for the person's. */
  complete: boolean;
  /** Gives the actions that were held meanwhile, and whether a run of typing is still open. */
  disarm(flush: boolean): Promise<{ held: TrackedAction[]; typing: boolean }>;
}

/** What armings need of their tab. */
interface ArmedFrames {
  /** Resolves once the frames can be called, and makes it the agent's turn. */
  prepare(): Promise<void>;
  call(method: 'arm' | 'disarm', value: unknown): Promise<unknown[]>;
}

/** Agents' input and replays take turns in a tab, so that a frame always knows whose event it sees. */
export class Armings {
  armedFor: ActingSession | undefined;
  private disarmingFor: ActingSession | undefined;
  private held: TrackedAction[] = [];
  private readonly queue = new SerialQueue();

  constructor(private readonly frames: ArmedFrames) {}

  /** The session whose input the frames may be holding just now. */
  get sender(): ActingSession | undefined {
    return this.armedFor ?? this.disarmingFor;
  }

  noteHeld(tracked: TrackedAction): void {
    this.held.push(tracked);
  }

  /** Resolves once every arming so far is over. */
  over(): Promise<void> {
    return this.queue.run(() => {});
  }

  arm(session: ActingSession): Promise<Arming> {
    const armed = deferred<Arming>();
    void this.queue.run(async () => {
      await this.frames.prepare();
      const over = deferred<void>();
      this.armedFor = session;
      this.held = [];
      const answers = await this.frames.call('arm', session.id);
      armed.resolve({
        complete: !answers.includes('silent'),
        disarm: async (flush) => {
          const disarming = this.frames.call('disarm', flush);
          // A frame that appears from here on must start disarmed.
          this.armedFor = undefined;
          this.disarmingFor = session;
          const typing = (await disarming).includes(true);
          this.disarmingFor = undefined;
          over.resolve();
          return { held: this.held, typing };
        },
      });
      await over.promise;
    });
    return armed.promise;
  }
}
