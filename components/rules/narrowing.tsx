import { X } from 'lucide-preact';
import { useId } from 'preact/hooks';
import type { RuleTerms } from '../../lib/model/policy';
import { t } from '../../lib/ui/i18n';
import { narrowingWords } from '../../lib/ui/wording/rule';
import { Button } from '../common/button';
import { Words } from '../common/words';

const FROM_A_CARD = ['control', 'keys', 'operations', 'reads'] as const;

/** The terms that a card gave the rule. Each can be taken off. */
export function Narrowing({
  terms,
  onChange,
}: {
  terms: RuleTerms;
  onChange(changes: Partial<RuleTerms>): void;
}) {
  const id = useId();
  const words = narrowingWords(terms);
  const present = FROM_A_CARD.filter((term) => words[term]);
  if (present.length === 0) return null;
  return (
    <fieldset>
      <legend>
        {t('narrowedTo')} <small class="muted">{t('narrowedToHint')}</small>
      </legend>
      <ul class="plain-list">
        {present.map((term) => (
          <li key={term} class="row">
            <span id={`${id}-${term}`} class="grow">
              <Words of={words[term]} />
            </span>
            {/* What was said of one operation holds for no other, so this would not widen it. */}
            {!(terms.reads && term === 'operations') && (
              <Button
                look="quiet"
                icon={X}
                aria-describedby={`${id}-${term}`}
                onClick={() => onChange({ [term]: undefined })}
              >
                {t('removeTerm')}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </fieldset>
  );
}
