import { Eye, EyeOff } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import type { Action } from '../../lib/model/action';
import type { Approval } from '../../lib/model/approval';
import { MASK } from '../../lib/model/secrets';
import type { ApprovalActions } from '../../lib/ui/approval-actions';
import { t } from '../../lib/ui/i18n';
import { Button } from '../common/button';

export interface Reveal {
  /** The approval, in clear while it is revealed. */
  shown: Approval;
  isOn: boolean;
  /** Absent if nothing is masked. */
  toggle?: () => void;
}

/** What is revealed lives in this card alone, and is masked again when the card changes. */
export function useReveal(approval: Approval, actions: ApprovalActions): Reveal {
  const { id, revision, together } = approval;
  const version = `${id} ${revision} ${together.length}`;
  const [revealed, setRevealed] = useState<{ version: string; steps: Action[] }>();
  const hasMask = useMemo(
    () => [approval, ...together].some(({ action }) => JSON.stringify(action).includes(MASK)),
    [version],
  );
  if (revealed?.version === version) {
    const [action = approval.action, ...rest] = revealed.steps;
    const others = together.map((step, index) => ({ ...step, action: rest[index] ?? step.action }));
    const shown = { ...approval, action, together: others };
    return { shown, isOn: true, toggle: () => setRevealed(undefined) };
  }
  const toggle = async () => {
    const steps = await actions.reveal(approval);
    if (steps) setRevealed({ version, steps });
  };
  return { shown: approval, isOn: false, toggle: hasMask ? toggle : undefined };
}

export function RevealButton({ isOn, toggle }: Reveal) {
  if (!toggle) return null;
  return (
    <Button look="quiet" icon={isOn ? EyeOff : Eye} onClick={toggle}>
      {t(isOn ? 'maskAgain' : 'reveal')}
    </Button>
  );
}
