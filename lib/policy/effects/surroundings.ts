import type { Form, Target } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { Secret } from '../../model/value';
import { found } from './evidence';
import { readLabel, readProse } from './label';
import { gravest, ifGrave, ifRisky, type Meaning } from './meaning';

const SENTENCES = /[^.!?。！？]+[.!?。！？]*/g;
const QUESTION = /[?？]\s*$|[か吗嗎][。\s]*$/;
/** A dialog says what it is about in its first sentences. */
const OPENING_SENTENCES = 3;

export const meaningOfSecret = (secret: Secret): Meaning => ({
  effect: secret === 'card' ? 'money' : 'security',
});

const sentencesOf = (text = '') => text.match(SENTENCES) ?? [];

/** What agreeing to this text would do. The question counts before the small print. */
export function ofMessage(text: string | undefined, lang?: string): Classification | undefined {
  const sentences = sentencesOf(text);
  const read = (some: string[]) =>
    gravest(some.map((sentence) => found(readProse(sentence, lang), 'dialog', sentence)));
  const asked = read(sentences.filter((sentence) => QUESTION.test(sentence)));
  if (asked && asked.effect !== 'unknown') return asked;
  return read(sentences.slice(0, OPENING_SENTENCES)) ?? asked;
}

/** What the dialog or heading around a control asks the person to agree to. */
export function ofQuestion({ dialog, heading }: Target, lang?: string): Classification | undefined {
  const asks = (text?: string) => sentencesOf(text).some((sentence) => QUESTION.test(sentence));
  const titled =
    dialog && ifGrave(found(readLabel(heading ?? '', 'title', lang), 'heading', heading));
  return gravest([
    asks(dialog) ? ofMessage(dialog, lang) : undefined,
    asks(heading) ? ifGrave(found(readProse(heading ?? '', lang), 'heading', heading)) : undefined,
    titled || undefined,
    ifGrave(found(readLabel(sentencesOf(dialog)[0] ?? '', 'title', lang), 'dialog', dialog)),
  ]);
}

/** What the surroundings suggest of a control whose own label, such as "OK", says too little. */
export function ofSetting({ dialog, heading }: Target, lang?: string): Classification | undefined {
  // A badge beside a heading, such as "Owner", is not the object of its verb.
  const headed = (heading ?? '')
    .split(' · ')
    .map((part) => ifRisky(found(readLabel(part, 'address', lang), 'heading', part)));
  return gravest([ofMessage(dialog, lang), ...headed]);
}

export function ofSecretFields(form: Form | undefined): Classification | undefined {
  const secret = (['card', 'password', 'one-time-code'] as const).find((purpose) =>
    form?.purposes.includes(purpose),
  );
  return secret && found(meaningOfSecret(secret), 'form-fields', secret);
}
