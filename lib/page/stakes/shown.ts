// Stakes as the card and the record hold them: masked, and cut to length.

import { shownLabel, shownValue } from '../../model/secrets';
import type { Stakes } from '../../model/stakes';
import type { Items } from './item';
import type { Message } from './message';

const NAME_LENGTH = 300;

export const shownItems = ({ of, count, names, noun }: Items): Stakes['items'] => ({
  of,
  count,
  names: names.filter(Boolean).map((name) => shownValue(name, undefined, NAME_LENGTH)),
  noun: noun && shownLabel(noun),
});

export const shownMessage = ({
  recipients,
  subject,
  body,
  attachments,
}: Message): Stakes['message'] => ({
  recipients: recipients.map(({ label, text }) => ({
    label: shownLabel(label),
    value: shownValue(text),
  })),
  subject: subject ? shownValue(subject) : undefined,
  body: body ? shownValue(body) : undefined,
  attachments: attachments.map(shownLabel),
});
