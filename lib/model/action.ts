import { LIMITS } from './limits';
import { z } from './zod';

export const Kind = z.enum([
  'click',
  'type',
  'key',
  'select',
  'drag',
  'submit',
  'upload',
  'close-tab',
  'dialog',
  'request',
  'credentials',
  'tool',
  'checkpoint',
  'question',
]);
export type Kind = z.infer<typeof Kind>;

export const Secret = z.enum(['password', 'card', 'one-time-code', 'key']);
export type Secret = z.infer<typeof Secret>;

/** Text as the card and the record hold it. `shownValue` makes one, with secrets already masked. */
export const Value = z.object({
  text: z.string(),
  /** All or part of the text is masked, because it held this. */
  secret: Secret.optional(),
  /** How many characters are left out at the end. */
  omitted: z.number().int().positive().optional(),
});
export type Value = z.infer<typeof Value>;

/** What a field is for, as far as its markup tells. */
export const Purpose = z.enum([
  'search',
  'password',
  'card',
  'one-time-code',
  'address',
  'email',
  'multiline',
  'file',
  'hidden',
  'choice',
  'text',
]);
export type Purpose = z.infer<typeof Purpose>;

export const Form = z.object({
  /** In upper case: GET, POST or DIALOG. */
  method: z.string(),
  destination: z.string(),
  /** The markup names no method and no destination, so a script probably handles the form. */
  scripted: z.boolean().optional(),
  /** The distinct purposes of its fields. */
  purposes: z.array(Purpose),
});
export type Form = z.infer<typeof Form>;

/** A control and its surroundings. The site wrote every string in it. */
export const Target = z.object({
  role: z.string(),
  name: z.string(),
  tag: z.string().optional(),
  /** Where a link goes, as an absolute URL. */
  href: z.string().optional(),
  /** The method that a script will give a link (`data-method`, `hx-post` and the like). */
  linkMethod: z.string().optional(),
  purpose: Purpose.optional(),
  expanded: z.boolean().optional(),
  selected: z.boolean().optional(),
  pressed: z.boolean().optional(),
  checked: z.boolean().optional(),
  hasPopup: z.boolean().optional(),
  sorts: z.boolean().optional(),
  /** The name and text of the dialog around it. */
  dialog: z.string().optional(),
  /** The nearest heading before it. */
  heading: z.string().optional(),
  /** The role of the nearest landmark: navigation, search, banner and so on. */
  landmark: z.string().optional(),
  /** The form that it belongs to. */
  form: Form.optional(),
});
export type Target = z.infer<typeof Target>;

export const FileFacts = z.object({ name: z.string(), type: z.string(), size: z.number() });
export type FileFacts = z.infer<typeof FileFacts>;

export const Field = z.object({
  name: z.string(),
  label: z.string().optional(),
  purpose: Purpose,
  value: Value,
  /** The words of the chosen option, where they differ from the value that is sent. */
  option: z.string().optional(),
  file: FileFacts.optional(),
});
export type Field = z.infer<typeof Field>;

/** Where an action happens. Every string is empty for an action that has no page. */
export const Place = z.object({
  /** Of the acting frame. */
  url: z.string(),
  /** Of the acting frame, "null" when it is opaque. Rules match this. */
  origin: z.string(),
  /** Of the tab, when it differs. */
  topOrigin: z.string().optional(),
  title: z.string().optional(),
  lang: z.string().optional(),
});
export type Place = z.infer<typeof Place>;

/** The place of an action that is on no site. */
export const NOWHERE: Place = { url: '', origin: '' };

const actionOf = <K extends Kind, Shape extends z.ZodRawShape>(kind: K, shape: Shape) =>
  z.object({ kind: z.literal(kind), place: Place, ...shape });

export const Action = z.discriminatedUnion('kind', [
  actionOf('click', {
    target: Target,
    gesture: z.enum(['single', 'double', 'triple', 'right', 'middle', 'tap']),
    /** Such as "Control". */
    modifiers: z.array(z.string()).optional(),
  }),
  actionOf('type', {
    target: Target,
    /** What is typed. Empty when the field is only cleared or shortened. */
    text: Value,
    /** What the typing removes. */
    replaces: Value.optional(),
    /** The whole field afterwards, when that is more than `text`. */
    result: Value.optional(),
  }),
  /** Each key is written like "Enter" or "Control+Shift+K". */
  actionOf('key', { target: Target, keys: z.array(z.string()) }),
  actionOf('select', {
    target: Target,
    chosen: z.array(z.string()),
    replaces: z.array(z.string()),
  }),
  actionOf('drag', { target: Target, onto: Target, text: Value.optional() }),
  /** The target is the submit button, or else the form. */
  actionOf('submit', {
    target: Target,
    via: z.enum(['button', 'enter', 'script']),
    form: Form,
    fields: z.array(Field).max(LIMITS.formFields),
  }),
  actionOf('upload', { target: Target, files: z.array(FileFacts).max(LIMITS.files) }),
  actionOf('close-tab', { closes: z.enum(['tab', 'context', 'browser']) }),
  actionOf('dialog', {
    type: z.enum(['confirm', 'prompt', 'beforeunload']),
    message: Value,
    answer: Value.optional(),
  }),
  /** The place is the page whose script makes the request. */
  actionOf('request', { method: z.string(), url: z.string(), body: Value.optional() }),
  /** Never holds a cookie's value. */
  actionOf('credentials', {
    access: z.enum(['read', 'write', 'delete']),
    sites: z.array(z.string()),
    names: z.array(z.string()),
  }),
  /** An MCP tool, or a CDP method that the gate cannot see through. The arguments are JSON. */
  actionOf('tool', { name: z.string(), arguments: Value }),
  actionOf('checkpoint', { text: Value }),
  actionOf('question', { text: Value }),
]);
export type Action = z.infer<typeof Action>;
export type ActionOf<K extends Kind> = Extract<Action, { kind: K }>;
