/** The parts that a word can play in a label. One word may play several. */
export type Part =
  // Verbs that are risky whatever their object. `acts` has an effect that only its object can name.
  | 'destroys'
  | 'pays'
  | 'secures'
  | 'sends'
  | 'acts'
  // The same, for words that are also nouns: "Order" against "Sort order".
  | 'mayDestroy'
  | 'mayPay'
  | 'maySecure'
  | 'maySend'
  | 'mayAct'
  // Verbs that take their effect from their object: "Clear search" against "Clear history".
  | 'removes'
  | 'ends'
  | 'changes'
  /** Like `changes`, but on a link it leads to a form. */
  | 'starts'
  /** Private and reversible, unless its object is grave. */
  | 'edits'
  /** Only reads, unless it lays a secret open. */
  | 'looks'
  // Marks on verbs of the parts above, for those that some objects make risky.
  /** Also opens a door or a position. */
  | 'opens'
  /** Also takes out a plan. */
  | 'picks'
  /** Also buys more of something. */
  | 'grows'
  /** Puts its object itself on the screen. */
  | 'shows'
  /** Puts a copy somewhere. */
  | 'delivers'
  // Objects that only those verbs heed.
  /** A plan, or its name. */
  | 'tier'
  /** Sold by size. */
  | 'capacity'
  /** A destination on this machine: a file, its format, the clipboard. */
  | 'local'
  // Objects that say what is at stake.
  | 'loss'
  | 'money'
  | 'secret'
  | 'access'
  | 'person'
  | 'account'
  | 'audience'
  /** Something that other people see. */
  | 'shared'
  /** Shared too, and Enter sends it. */
  | 'message'
  // Objects with nothing at stake.
  /** The user's own, so making or changing one is private. */
  | 'own'
  /** Anything can go into it, and nobody else sees. */
  | 'basket'
  /** Part of the screen, so closing it loses nothing. */
  | 'screen'
  /** Even removing it loses nothing: a search, a filter. */
  | 'erasable'
  /** Could be a command, but alone on a link it names a page: "Trash", "Checkout". */
  | 'destination'
  /** Makes a phrase the name of a page: "Order history". */
  | 'page'
  | 'thing'
  // Labels that are harmless as they stand.
  | 'reads'
  | 'writes'
  /** The tools of a text editor. */
  | 'formats'
  /** Backs out of a dialog. */
  | 'dismisses'
  /** Agrees to whatever is around it. */
  | 'assents'
  // Grammar.
  /** Dropped before phrases are matched. */
  | 'article'
  | 'filler'
  /** Starts another clause: "Save and send". */
  | 'joins'
  /** Turns the next verb, or the one before, into a description: 已发送, 送信済み. */
  | 'describesNext'
  | 'describesLast';

export interface Language {
  code: string;
  /** Where a command has its verb. */
  verbAt: 'start' | 'end' | 'both';
  /** A noun phrase begins with its main noun: "historique des commandes". */
  nounFirst?: boolean;
  /** Tells a command by its form, when its verb is in no list. */
  commandShape?: RegExp;
  /** Captures where something goes, in folded text. The "to" of "link to" does not count. */
  towards: RegExp;
  /** An infinitive's ending, and an imperative's in its place. */
  imperatives?: [string, string][];
  /** The same, for imperatives that are often nouns too. */
  weakImperatives?: [string, string][];
  plurals?: string[];
  /** Prefixes that an imperative sends to the end of its clause. */
  particles?: string[];
  /** Writes compound nouns as one word. */
  compounds?: boolean;
  /** A letter, and another way to write it. */
  respellings?: [string, string][];
  /** Words and phrases, separated by commas. */
  words: Partial<Record<Part, string>>;
}
