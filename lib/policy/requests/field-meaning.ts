// What one named value in a body says: `deleted: true`, `status: "publish"`, a statement of SQL.
import type { Effect } from '../../model/effect';
import { keyOf, type Leaf } from './leaves';

export interface FieldMeaning {
  effect: Effect;
  /** It gives an order. The others name a state, which a search can also filter by. */
  commands?: boolean;
}

const SET = /^(?!(false|0|null|no|off|none|undefined|-1|)$)/i;
const STATE = /^(\w*(status|state)|visibility|folder|mailbox|add(label|labelids|labels|flags))$/;

/** A key, the values with which it counts, and what it then means. The first that fits decides. */
const FIELDS: [RegExp, RegExp, FieldMeaning][] = [
  [/^(delete|destroy|remove|purge|expunge)(all|ids)?$/, SET, { effect: 'destroy', commands: true }],
  [
    /^(is|in)?(deleted|trash(ed)?|removed|destroyed|tombstone)(at|on)?$/,
    SET,
    { effect: 'destroy' },
  ],
  [STATE, /^\\?(trash(ed)?|deleted?|removed|spam|junk)$/i, { effect: 'destroy' }],
  [STATE, /^(paid|refunded|ordered|purchased)$/i, { effect: 'money' }],
  [/^(is)?(admin|superuser|owner)$/, /^(true|1|on)$/i, { effect: 'security' }],
  [/^(roles?|permissions?)$/, /^(admin\w*|owner|maintainer|superuser)$/i, { effect: 'security' }],
  [
    /^(send|publish|submit)(now)?$/,
    /^(true|1|on|yes|send|publish)$/i,
    { effect: 'send', commands: true },
  ],
  [/^(is)?(published|public|shared|sent)$/, /^(true|1|on)$/i, { effect: 'send' }],
  [
    STATE,
    /^(publish(ed)?|public|future|sent|scheduled|submitted|(un)?approved|rejected|closed|merged|cancell?ed)$/i,
    { effect: 'send' },
  ],
  [/^(is|saveas)?(draft|autosave)$/, /^(true|1|on|yes)$/i, { effect: 'write' }],
  [STATE, /^(auto-)?drafts?$/i, { effect: 'write' }],
  [/^(is)?(read|seen|unread)$/, /^(true|false|0|1)$/i, { effect: 'write' }],
  [/^mark(as)?(read|seen)$/, SET, { effect: 'write', commands: true }],
  [/^(save|create|upsert|persist|commit)$/, SET, { effect: 'unknown', commands: true }],
];
const ANY_KEY = new RegExp(FIELDS.map(([key]) => key.source).join('|'));

const HOLDS_STATEMENT =
  /^(|q|query|queries|querystring|rawsql|sql|stmts?|statements?|cypher|update)$/;
const DESTROYING_STATEMENT =
  /\b(delete\s+(from|where|data)|detach\s+delete|drop\s+(table|database|schema|index|view|graph|measurement|user)|truncate\s+\w)/i;
const CHANGING_STATEMENT =
  /\b((insert|replace|merge|upsert)\s+(or\s+\w+\s+|ignore\s+)?(into|data|overwrite)|update\s+\S{1,200}\s+(\w{1,30}\s+){0,2}set|(create|alter)\s+(or\s+replace\s+|temp\w{0,6}\s+|unique\s+)?(table|database|schema|index|view|user|role|function|trigger|extension)|(grant|revoke)\s+(all|select|insert|update|usage)|into\s+outfile)\b|(^|;)\s{0,99}(call|exec(ute)?|create|merge)\s{1,9}[\w.]{0,99}\(|(^|;)\s{0,99}mutation\b[^{]{0,300}\{/i;
/** Only a field that is sure to hold SQL is doubted for how it starts. */
const HOLDS_SQL = /^(rawsql|sql|stmts?|statements?|cypher)$/;
const OTHER_STATEMENT = /(^|;)\s{0,99}(?!(select|with|show|explain|describe)\b)[a-z]|\binto\b/i;

function ofStatement(key: string, text: string): FieldMeaning | undefined {
  if (DESTROYING_STATEMENT.test(text)) return { effect: 'destroy', commands: true };
  const changes =
    CHANGING_STATEMENT.test(text) || (HOLDS_SQL.test(key) && OTHER_STATEMENT.test(text));
  return changes ? { effect: 'unknown', commands: true } : undefined;
}

/** A statement that was cut short may go on to write. */
export const holdsStatement = (name: string): boolean => HOLDS_STATEMENT.test(keyOf(name));

export function fieldMeaning({ name, text }: Leaf): FieldMeaning | undefined {
  const key = keyOf(name);
  if (HOLDS_STATEMENT.test(key)) return ofStatement(key, text);
  if (!ANY_KEY.test(key)) return undefined;
  return FIELDS.find(([keys, values]) => keys.test(key) && values.test(text))?.[2];
}

export const isTelling = (leaf: Leaf): boolean => fieldMeaning(leaf) !== undefined;
