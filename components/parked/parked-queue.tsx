import { useState } from 'preact/hooks';
import type { Decision } from '../../lib/model/approval';
import { obstacleTo, type Twins } from '../../lib/policy/permits/parked';
import { approvalActions } from '../../lib/ui/approval-actions';
import { decideParked } from '../../lib/ui/decide-parked';
import { type Draft, NO_DRAFT, yesIn } from '../../lib/ui/drafts';
import { t, word } from '../../lib/ui/i18n';
import { useInputGuard } from '../../lib/ui/use-input-guard';
import { useLoaded } from '../../lib/ui/use-loaded';
import { Button } from '../common/button';
import '../styles/card.css';
import '../styles/parked.css';
import { ParkedCard } from './parked-card';
import { SelectionBar } from './selection-bar';
import { focusCard, useQueueKeys } from './use-queue-keys';

const PAGE = 20;
/** Stands for the selection where a card's id would. */
const SELECTION = '';

/** That of the first try, which stays the same when the agent tries again. */
const idOf = (twins: Twins) => (twins.at(-1) ?? twins[0]).id;

/** The morning queue. Only what is shown whole can be selected, and so allowed. */
export function ParkedQueue({ parked }: { parked: Twins[] }) {
  const [room, setRoom] = useState(PAGE);
  const [ticked, setTicked] = useState<string[]>([]);
  const [settled, setSettled] = useState<string[]>([]);
  const [drafts, setDrafts] = useState<Record<string, Draft>>({});
  const [returns, setReturns] = useState(0);
  const [sending, setSending] = useState(false);
  const recent = useLoaded(approvalActions.recentReasons, '', settled) ?? [];

  const open = parked.filter((twins) => !settled.includes(idOf(twins)));
  const shown = open.slice(0, room);
  const ids = shown.map(idOf);
  const selected = ids.filter((id) => ticked.includes(id));
  // The next card takes the place of one that goes, and "Allow next time" that of "Back".
  const guard = useInputGuard(`${ids}/${returns}`);
  const disabled = !guard.open || sending;

  const draftOf = (id: string) => drafts[id] ?? NO_DRAFT;
  const idsOf = (id: string) => (id === SELECTION ? selected : [id]);
  const toggle = (id: string) =>
    setTicked(selected.includes(id) ? selected.filter((each) => each !== id) : [...selected, id]);

  const allowances = (chosen: string[]) =>
    shown.flatMap((twins): [string, Decision][] => {
      const [id, [record]] = [idOf(twins), twins];
      const yes = chosen.includes(id) && yesIn(draftOf(id), record.action);
      return yes && yes.type === 'allow' && !obstacleTo(record) ? [[id, yes]] : [];
    });

  function edit(id: string, changes: Partial<Draft>): void {
    setDrafts((all) => ({ ...all, [id]: { ...(all[id] ?? NO_DRAFT), ...changes } }));
    if (changes.stage !== 'choosing') return;
    setReturns(returns + 1);
    focusCard(idsOf(id)[0]);
  }

  async function decide(id: string, decision: Decision): Promise<void> {
    const chosen = idsOf(id);
    setSending(true);
    const gone = await decideParked(
      decision.type === 'allow' ? allowances(chosen) : chosen.map((each) => [each, decision]),
    );
    setSending(false);
    if (gone.length === 0) return;
    setSettled((before) => [...before, ...gone]);
    if (id === SELECTION) setDrafts((all) => ({ ...all, [id]: NO_DRAFT }));
    const stays = (each: string) => !gone.includes(each);
    const next =
      ids.slice(ids.findIndex((each) => !stays(each))).find(stays) ?? ids.findLast(stays);
    requestAnimationFrame(() => focusCard(next));
  }

  const stageOf = (id: string) => ({
    guard,
    disabled,
    recent,
    draft: draftOf(id),
    onDraft: (changes: Partial<Draft>) => edit(id, changes),
    onDecide: (decision: Decision) => void decide(id, decision),
  });

  const withSelection = (id: string) => (selected.includes(id) ? SELECTION : id);
  useQueueKeys({
    x: toggle,
    a: (id) => disabled || decide(withSelection(id), { type: 'allow' }),
    r: (id) => edit(withSelection(id), { stage: 'refusing' }),
  });

  if (shown.length === 0) return null;
  return (
    <section class="stack parked-queue">
      <div>
        <h2 class="caption">{word('total', 'parked')}</h2>
        <p class="muted">{t('parkedHint')}</p>
        <small class="muted">
          {t('parkedKeys')} {t('foreignLegend')}
        </small>
      </div>
      <SelectionBar
        {...stageOf(SELECTION)}
        shown={shown.length}
        selected={selected.length}
        canAllow={allowances(selected).length > 0}
        onSelectAll={(on) => setTicked(on ? ids : [])}
      />
      {shown.map((twins) => {
        const id = idOf(twins);
        return (
          <ParkedCard
            key={id}
            {...stageOf(id)}
            id={id}
            twins={twins}
            selected={selected.includes(id)}
            onSelect={() => toggle(id)}
          />
        );
      })}
      {open.length > shown.length && (
        <Button onClick={() => setRoom(room + PAGE)}>
          {t('parkedMore', `${open.length - shown.length}`)}
        </Button>
      )}
    </section>
  );
}
