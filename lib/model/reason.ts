import { REASON_LENGTH } from './limits';

const CJK = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Bopomofo}]/gu;

/** A Chinese, Japanese or Korean character says about as much as two letters, and counts as two. */
export const isLongEnough = (reason: string): boolean =>
  [...reason.trim().replace(CJK, '..')].length >= REASON_LENGTH.min;
