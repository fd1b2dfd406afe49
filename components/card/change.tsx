import type { Value } from '../../lib/model/value';
import { t } from '../../lib/ui/i18n';
import { type Stretch, textChanges } from '../../lib/ui/text-changes';
import { Fold } from '../common/fold';
import { Foreign } from '../common/foreign';
import { ExactValue } from './facts';

function drawn({ is, text }: Stretch) {
  if (is === 'skipped') return <span class="muted"> […] </span>;
  const Tag = ({ removed: 'del', added: 'ins', same: 'span' } as const)[is];
  return (
    <Tag>
      <Foreign text={text} />
    </Tag>
  );
}

/** Old → new. Of a long text, the edits come first. */
export function Change({ from, to }: { from: Value; to: Value }) {
  const whole = (
    <div class="change">
      <del>
        <ExactValue value={from} />
      </del>{' '}
      <span role="img" aria-label={t('becomes')}>
        →
      </span>{' '}
      <ins>
        <ExactValue value={to} />
      </ins>
    </div>
  );
  // Where a part is cut or masked, the edits in view might not be all.
  const isWhole = [from, to].every(({ omitted, secret }) => !omitted && !secret);
  const edits = isWhole && textChanges(from.text, to.text);
  if (!edits) return whole;
  return (
    <>
      <div class="exact edits">{edits.map(drawn)}</div>
      <Fold summary={t('wholeTexts')}>{whole}</Fold>
    </>
  );
}
