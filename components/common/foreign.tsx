import { splitHidden } from '../../lib/model/visible-text';
import { rich, t } from '../../lib/ui/i18n';

/** Text that a site or an agent wrote: kept apart from our own words, with nothing in it unseen. */
export function Foreign({ text, class: className }: { text: string; class?: string }) {
  return (
    <bdi class={className}>
      {splitHidden(text).map((part, index) =>
        part.hidden ? (
          <span key={index} class="hidden-character" title={t('hiddenCharacter')}>
            {part.hidden}
          </span>
        ) : (
          part.text
        ),
      )}
    </bdi>
  );
}

export function Quoted({ text }: { text: string }) {
  return <span class="quoted">{rich('quoted', <Foreign text={text} />)}</span>;
}
