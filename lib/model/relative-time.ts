// No zod here: the content script imports this file.

const UNIT =
  '(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|months?|years?|sekunden?|minuten?|stunden?|tag(?:en)?|secondes?|heures?|jours?|segundos?|minutos?|horas?|días?)';
const SPAN = `(?:(?:about|over|almost|less than) )?(?:(?:\\d+ ?|(?:an?|one|a few|few|einer?m?|une?|una|quelques|unos) )${UNIT}\\b\\.? ?)+`;

/** Such as "5 minutes ago", in the six languages. */
export const RELATIVE_TIME = new RegExp(
  [
    `\\b${SPAN}(?:ago|left|remaining)\\b`,
    `\\b(?:in|vor|il y a|dans|hace) ${SPAN}`,
    '\\b(?:just now|moments? ago|seconds ago|gerade eben|ahora mismo)\\b|à l.instant|たった今|刚刚',
    '\\d+ ?(?:秒|分钟?|時間|小时|日|天)前',
    '^(?:now|\\d+ ?(?:s|m|h|secs?|mins?))$',
  ].join('|'),
  'giu',
);
