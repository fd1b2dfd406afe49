import type { Approval, Decision } from '../../lib/model/approval';
import type { Draft } from '../../lib/ui/drafts';
import type { InputGuard } from '../../lib/ui/use-input-guard';

/** What each stage of deciding is given. */
export interface StageProps {
  approval: Approval;
  draft: Draft;
  guard: InputGuard;
  disabled: boolean;
  onDraft(changes: Partial<Draft>): void;
  onDecide(decision: Decision): void;
}
