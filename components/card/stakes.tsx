import { Paperclip } from 'lucide-preact';
import type { Action } from '../../lib/model/action';
import type { Stakes } from '../../lib/model/stakes';
import { arrangeForm } from '../../lib/ui/arrange-fields';
import { counted, t, word } from '../../lib/ui/i18n';
import { itemCount } from '../../lib/ui/wording/action';
import { Fold } from '../common/fold';
import { Foreign } from '../common/foreign';
import { Words } from '../common/words';
import { ExactList, ExactText, ExactValue, Fact } from './facts';
import { Fields } from './fields';

const LISTED_AT_FIRST = 8;

function Items({ items }: { items: NonNullable<Stakes['items']> }) {
  const { of, count, names } = items;
  const lines = names.map((name, index) => (
    <li key={index}>
      <ExactValue value={name} />
    </li>
  ));
  const folded = lines.slice(LISTED_AT_FIRST);
  return (
    <Fact label={word('stakesItem', of)}>
      {(count > 1 || of === 'selection') && (
        <strong>
          <Words of={itemCount(items)} />
        </strong>
      )}
      <ul>{lines.slice(0, LISTED_AT_FIRST)}</ul>
      {folded.length > 0 && (
        <Fold summary={counted('andMore', folded.length)}>
          <ul>{folded}</ul>
        </Fold>
      )}
      {count > names.length && (
        <small class="muted">{counted('notNamed', count - names.length)}</small>
      )}
    </Fact>
  );
}

/** The body comes last, so that a long one hides nothing else. */
function Message({ message }: { message: NonNullable<Stakes['message']> }) {
  const { recipients, subject, attachments, body } = message;
  return (
    <>
      {[...Map.groupBy(recipients, ({ label }) => label)].map(([label, group]) => (
        <Fact
          key={label}
          label={label ? <Foreign class="field-label" text={label} /> : t('stakesRecipients')}
        >
          <ul class="chips">
            {group.map(({ value }, index) => (
              <li key={index}>
                <ExactValue value={value} />
              </li>
            ))}
          </ul>
        </Fact>
      ))}
      {subject && (
        <Fact label={t('stakesSubject')}>
          <ExactValue value={subject} />
        </Fact>
      )}
      {attachments.length > 0 && (
        <Fact label={t('stakesAttachments')}>
          <ul class="chips">
            {attachments.map((name, index) => (
              <li key={index} class="row tight">
                <Paperclip />
                <ExactText text={name} />
              </li>
            ))}
          </ul>
        </Fact>
      )}
      {body && (
        <Fact label={t('factMessage')}>
          <ExactValue value={body} />
        </Fact>
      )}
    </>
  );
}

/** What the action is about. A request's stakes are those of its cause, and say so. */
export function StakesOf({ action: { kind, stakes = {} } }: { action: Action }) {
  const { amount, items, question, picked, message, fields } = stakes;
  const editor = fields && <Fields of={arrangeForm(fields, message)} />;
  if (!amount && !items && !question && !picked && !message) return editor ?? null;
  return (
    <>
      <div class="stakes">
        {kind === 'request' && <p class="caption">{t('stakesOfCause')}</p>}
        <dl>
          {amount && (
            <Fact label={t('stakesAmount')}>
              <Foreign class="exact amount" text={amount} />
            </Fact>
          )}
          {question && (
            <Fact label={t('stakesQuestion')}>
              <ExactText text={question} />
            </Fact>
          )}
          {picked && (
            <Fact label={t('stakesPicked')}>
              <ExactList items={picked} />
            </Fact>
          )}
          {items && <Items items={items} />}
          {message && <Message message={message} />}
        </dl>
      </div>
      {editor}
    </>
  );
}
