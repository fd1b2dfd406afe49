import type { Step } from './pending-action';

/** The steps that have not ended, in the order in which they were proposed. */
export class OpenSteps {
  private readonly byId = new Map<string, Step>();

  get(id: string): Step | undefined {
    return this.byId.get(id);
  }

  all(): Step[] {
    return [...this.byId.values()];
  }

  add(step: Step): void {
    this.byId.set(step.id, step);
  }

  remove(step: Step): void {
    this.byId.delete(step.id);
  }

  inLane(lane: string | undefined): Step[] {
    return lane === undefined ? [] : this.all().filter((step) => step.lane === lane);
  }

  behind(step: Step): Step[] {
    const lane = this.inLane(step.lane);
    return lane.slice(lane.indexOf(step) + 1);
  }

  /** The further steps on this step's card. */
  together(step: Step): Step[] {
    if (step.batch === undefined || step.phase !== 'asking') return [];
    return this.behind(step).filter(
      ({ batch, phase }) => batch === step.batch && phase === 'queued',
    );
  }

  /** The step whose card also shows this one. */
  shownWith(step: Step): Step | undefined {
    if (step.batch === undefined) return undefined;
    const [head] = this.inLane(step.lane);
    return head && this.together(head).includes(step) ? head : undefined;
  }
}
