import { Carried } from './carried';
import { LIMITS } from './limits';
import { PermitTerms } from './permit-terms';
import { RequestCause, RequestField } from './request';
import { Stakes } from './stakes';
import { Field, FileFacts, Purpose, Value } from './value';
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
  'navigate',
  'credentials',
  'tool',
  'checkpoint',
  'question',
]);
export type Kind = z.infer<typeof Kind>;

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
  /** It is a row or a cell of one, and shows a value or nothing: no button and no picture. */
  isCell: z.boolean().optional(),
  /** The name and text of the dialog around it. */
  dialog: z.string().optional(),
  /** What its icon is called, by its title, class name or emoji. */
  icon: z.string().optional(),
  /** The nearest heading before it. */
  heading: z.string().optional(),
  /** The role of the nearest landmark: navigation, search, banner and so on. */
  landmark: z.string().optional(),
  /** The form that it belongs to. */
  form: Form.optional(),
});
export type Target = z.infer<typeof Target>;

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
  z.object({
    kind: z.literal(kind),
    place: Place,
    stakes: Stakes.optional(),
    carries: z.array(Carried).optional(),
    ...shape,
  });

export const Action = z.discriminatedUnion('kind', [
  actionOf('click', {
    target: Target,
    gesture: z.enum(['single', 'double', 'triple', 'right', 'middle', 'tap', 'hold']),
    /** How long a `hold` lasts. */
    heldMs: z.number().optional(),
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
  actionOf('drag', {
    target: Target,
    onto: Target,
    text: Value.optional(),
    /** Absent for a straight line. */
    path: z.enum(['curved', 'returning']).optional(),
  }),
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
  /** The place is the page that makes the request, and the stakes are those of its cause. */
  actionOf('request', {
    /** `SOCKET_MESSAGE` for a message on a WebSocket. */
    method: z.string(),
    url: z.string(),
    body: Value.optional(),
    /** What the body or the address calls the call: a GraphQL operation, an RPC method, a command. */
    operation: z.string().optional(),
    /** The body as named fields, with what the agent typed first. */
    fields: z.array(RequestField).optional(),
    /** All or part of the body is not text, or the browser does not show it. */
    unreadable: z.boolean().optional(),
    cause: RequestCause.optional(),
  }),
  /** The place is the address that is opened, so rules match where it goes. */
  actionOf('navigate', {
    /** The agent gave the address, its script did, or the page did, as with a link or a redirect. */
    by: z.enum(['agent', 'script', 'page']),
  }),
  /** Never holds a cookie's value. */
  actionOf('credentials', {
    access: z.enum(['read', 'write', 'delete']),
    sites: z.array(z.string()),
    names: z.array(z.string()),
  }),
  /** An MCP tool, or a CDP method that the gate cannot see through. The arguments are JSON. */
  actionOf('tool', { name: z.string(), arguments: Value }),
  /** With `permit`, a yes grants that, and the text is its purpose. */
  actionOf('checkpoint', {
    text: Value,
    permit: PermitTerms.optional(),
    /** The person gets the tab at `place` to sign in, and their yes is Done. */
    signIn: z.boolean().optional(),
  }),
  actionOf('question', { text: Value }),
]);
export type Action = z.infer<typeof Action>;
export type ActionOf<K extends Kind> = Extract<Action, { kind: K }>;
