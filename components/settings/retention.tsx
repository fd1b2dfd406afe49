import { useState } from 'preact/hooks';
import { countBefore } from '../../lib/store/retention';
import { DAY_MS } from '../../lib/ui/format';
import { counted, t } from '../../lib/ui/i18n';
import { saveSettings } from '../../lib/ui/save-settings';
import { Button } from '../common/button';
import { Dialog } from '../common/dialog';

interface Question {
  days: number;
  count: number;
  answer(yes: boolean): void;
}

/** A way to save the days to keep records, and the question that it asks if any would go. */
export function useRetention(current: number) {
  const [question, setQuestion] = useState<Question>();
  const save = async (days = current) => {
    const count = days < current ? await countBefore(Date.now() - days * DAY_MS) : 0;
    const agreed =
      count === 0 || (await new Promise<boolean>((answer) => setQuestion({ days, count, answer })));
    setQuestion(undefined);
    return agreed && saveSettings({ retentionDays: days });
  };
  const dialog = question && (
    <Dialog title={counted('deleteRecords', question.count)} onClose={() => question.answer(false)}>
      <p class="dialog-body">{counted('deleteRecordsHint', question.days)}</p>
      <div class="dialog-foot">
        <Button autofocus onClick={() => question.answer(false)}>
          {t('cancel')}
        </Button>
        <Button look="danger" onClick={() => question.answer(true)}>
          {t('deleteForGood')}
        </Button>
      </div>
    </Dialog>
  );
  return { save, dialog };
}
