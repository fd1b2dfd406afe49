// One line of `countersign explain`, made into the action that the content script would describe.
import { Action, type Form, Kind, type Place, type Target } from '../model/action';
import { SOCKET_MESSAGE } from '../model/request';
import { secretNamed, shownLabel, shownUrl, shownValue } from '../model/secrets';
import { shownData } from '../model/secrets-in-data';
import { type Field, Purpose } from '../model/value';
import { z } from '../model/zod';
import { keyAsNamed } from '../policy/key-names';
import { describeRequest } from '../policy/requests/describe';

const absentIfNull = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => value ?? undefined, schema.optional());

const Text = absentIfNull(z.union([z.string(), z.number().transform(String)], 'must be text'));
const Word = Text.transform((text) => text?.trim().toLowerCase() || undefined);
const Flag = absentIfNull(z.union([z.boolean(), z.stringbool()], 'must be true or false'));
const listOf = <T extends z.ZodType>(item: T) =>
  absentIfNull(z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item)));
/** JSON may stand as itself, with no quotes to escape. */
const Body = z.preprocess(
  (value) => (value && typeof value === 'object' ? JSON.stringify(value) : value),
  Text,
);
const Texts = listOf(z.string('must be text'));
const named = (value: unknown) => (typeof value === 'string' ? { name: value } : value);

const WrittenField = z.preprocess(
  named,
  z.object({ name: Text, label: Text, type: Word, purpose: Word, autocomplete: Word, value: Text }),
);
const formShape = { method: Word, action: Text, destination: Text, fields: listOf(WrittenField) };

const Line = z.object(
  {
    kind: z.preprocess(
      (kind) => (typeof kind === 'string' ? kind.trim().toLowerCase() : kind),
      z.enum(Kind.options, `must be one of ${Kind.options.join(', ')}`),
    ),
    ...{ url: Text, lang: Text, agent: Text, project: Text },
    ...{ role: Word, name: Text, href: Text, dialog: Text, heading: Text, landmark: Word },
    ...{ type: Word, purpose: Word, autocomplete: Word },
    ...{ expanded: Flag, hasPopup: Flag, sorts: Flag },
    ...{ text: Text, value: Text, message: Text, onto: Text, tool: Text },
    /** The site where `text` was read, if that is private text which the action carries. */
    from: Text,
    body: Body,
    headers: absentIfNull(z.record(z.string(), z.coerce.string(), 'must be an object')),
    ...{ key: Texts, keys: Texts, chosen: Texts, sites: Texts },
    files: listOf(z.preprocess(named, z.object({ name: z.string() }))),
    form: absentIfNull(z.object(formShape)),
    ...formShape,
  },
  'must be a JSON object',
);
type Line = z.infer<typeof Line>;
type WrittenField = z.infer<typeof WrittenField>;

function purposeOf({ name, label, type, purpose, autocomplete }: Partial<WrittenField>): Purpose {
  const stated = Purpose.safeParse(purpose ?? (type === 'text' ? undefined : type)).data;
  if (stated) return stated;
  if (type === 'textarea') return 'multiline';
  if (/^(checkbox|radio|select)$/.test(type ?? '')) return 'choice';
  if (autocomplete?.startsWith('cc-')) return 'card';
  const secret = secretNamed([name, label, autocomplete].join(' '));
  if (secret === 'key') return /csrf|xsrf|authenticity/i.test(name ?? '') ? 'hidden' : 'password';
  return secret ?? Purpose.safeParse(name === 'q' ? 'search' : name).data ?? 'text';
}

function fieldOf(field: WrittenField): Field {
  const { name = '', value = '' } = field;
  const purpose = purposeOf(field);
  const secret = secretNamed(purpose) ?? (purpose === 'card' ? purpose : secretNamed(name));
  return { name: shownLabel(name), purpose, value: shownValue(value, secret) };
}

/** People leave the scheme out, as they do in the address bar. */
function pageOf(url = ''): URL | undefined {
  const written = url.trim();
  if (!written || written.startsWith('/')) return undefined;
  const page = URL.parse(/^[a-z][\w+.-]*:(?!\d)/i.test(written) ? written : `https://${written}`);
  if (!page) throw new Error('"url" must be an address, such as https://example.com/inbox');
  return page;
}

function requestOf(line: Line, address: string | undefined, page: URL | undefined, place: Place) {
  const { method = 'POST', headers, body } = line;
  const written = address ?? page?.href ?? line.url ?? '';
  const url = URL.parse(written, page?.href)?.href ?? written;
  const via = method.toUpperCase() === SOCKET_MESSAGE ? 'socket' : 'fetch';
  const contentType = Object.entries(headers ?? {}).find(([name]) =>
    /^content-type$/i.test(name),
  )?.[1];
  return describeRequest({ method, url, via, headers, contentType, body }, place, []);
}

function actionOf(line: Line): Action {
  const { kind, name = '', text = line.value ?? '' } = line;
  const page = pageOf(line.url);
  const absolute = (url: string) => shownUrl(URL.parse(url, page?.href)?.href ?? url);
  const place = { url: shownUrl(page?.href ?? ''), origin: page?.origin ?? '', lang: line.lang };

  const written = { ...line, ...line.form };
  const fields = (written.fields ?? []).map(fieldOf);
  const destination = written.action ?? written.destination;
  const isLink = line.role === 'link' || line.href !== undefined;
  const form: Form = {
    method: written.method?.toUpperCase() ?? 'GET',
    destination: absolute(destination ?? ''),
    scripted: !written.method && !destination,
    purposes: [...new Set(fields.map(({ purpose }) => purpose))],
  };
  const hasForm = line.form || written.fields || destination || (line.method && !isLink);
  const takesText =
    /^(textbox|searchbox)$/.test(line.role ?? '') || (kind === 'type' && !line.role);
  const target: Target = {
    role: line.role ?? (isLink ? 'link' : takesText ? 'textbox' : 'generic'),
    name: shownLabel(name),
    href: line.href && absolute(line.href),
    linkMethod: isLink ? line.method : undefined,
    purpose: takesText || line.purpose ? purposeOf(line) : undefined,
    expanded: line.expanded,
    hasPopup: line.hasPopup,
    sorts: line.sorts,
    dialog: line.dialog && shownLabel(line.dialog),
    heading: line.heading && shownLabel(line.heading),
    landmark: line.landmark,
    form: hasForm ? form : undefined,
  };

  // A click on a form's button is the submission itself.
  const submits = kind === 'click' && hasForm && line.role === 'button' && line.type !== 'button';
  const keys = (line.keys ?? line.key ?? []).map(keyAsNamed);
  const said = shownValue(line.message ?? line.dialog ?? (text || name));
  const address = absolute(line.href ?? '');
  const opened = { url: address, origin: URL.parse(address)?.origin ?? '' };
  const details: Record<Kind, object> = {
    click: { target, gesture: 'single' },
    type: { target, text: shownValue(text) },
    key: { target, keys },
    select: { target, chosen: line.chosen ?? (text ? [text] : []), replaces: [] },
    drag: { target, onto: { role: 'generic', name: shownLabel(line.onto ?? '') } },
    submit: { target, via: 'button', form, fields },
    upload: { target, files: (line.files ?? []).map((file) => ({ ...file, type: '', size: 0 })) },
    'close-tab': { closes: 'tab' },
    dialog: { type: line.type === 'beforeunload' ? line.type : 'confirm', message: said },
    request: requestOf(line, line.href ?? destination, page, place),
    navigate: { place: opened, by: 'agent' },
    credentials: { access: 'read', sites: line.sites ?? (page ? [page.hostname] : []), names: [] },
    tool: { name: line.tool ?? name, arguments: shownData(text) },
    checkpoint: { text: said },
    question: { text: said },
  };
  const real = submits ? 'submit' : kind;
  const to = URL.parse(kind === 'request' || kind === 'navigate' ? address : place.url)?.host ?? '';
  const from = pageOf(line.from)?.host;
  const carries = from && [{ text: shownValue(text), what: 'words', from, to }];
  return Action.parse({ kind: real, place, carries, ...details[real] });
}

export interface Trial {
  action: Action;
  agent?: string;
  project?: string;
}

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(
    ({ path, message }) => `${path.length ? `"${path.join('.')}"` : 'the line'} ${message}`,
  );
  throw new Error(causes.join('; '));
}

/** Takes the flat form, or an action as an exported record holds it. Throws with the cause. */
export function trialOf(json: unknown): Trial {
  const whole =
    Action.safeParse(json).data ?? z.object({ action: Action }).safeParse(json).data?.action;
  if (whole) return { action: whole };
  const line = checked(Line, json);
  return { action: actionOf(line), agent: line.agent, project: line.project };
}
