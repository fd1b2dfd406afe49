// The part of an action's stakes that a sentence has room for. No words of ours here: each language adds its own.

import type { Action, ActionOf } from '../model/action';
import { parseUrl } from '../model/plain-data';
import { SOCKET_MESSAGE } from '../model/request';
import type { Field } from '../model/value';
import { classify } from './classify';
import { readLabel } from './effects/label';
import { callOf } from './requests/call';

export interface Gist {
  /** The control's label, where that is one word that can stand for the whole step: "Delete". */
  verb?: string;
  items?: { count: number; noun?: string; names: string[] };
  message?: { to: string[]; subject?: string; body?: string; attachments: number };
  changes: { label: string; was: string; now: string }[];
  question?: string;
  amount?: string;
}

export interface RequestGist {
  call?: string;
  verb: 'delete' | 'pay' | 'change' | 'send' | 'message';
  /** With the host, if that is not the page's. */
  path: string;
}

function verbOf(action: Action): string | undefined {
  const isPlainClick =
    action.kind === 'click' && /^(single|tap)$/.test(action.gesture) && !action.modifiers?.length;
  if (!isPlainClick || !/^[a-z]{2,15}$/i.test(action.target.name)) return undefined;
  const { name, role } = action.target;
  if (!/^(button|menuitem|link|generic)$/.test(role)) return undefined;
  const effect = readLabel(name, 'title', action.place.lang)?.effect;
  return effect === 'destroy' || effect === 'send' ? name : undefined;
}

const changesIn = (fields: Field[]): Gist['changes'] =>
  fields.flatMap(({ label, name, was, option, value }) =>
    was ? { label: label ?? name, was: was.text, now: option ?? value.text } : [],
  );

export function gistOf(action: Action): Gist {
  const { items, message, fields = [], question, amount } = action.stakes ?? {};
  const listed = items && {
    count: items.count,
    noun: items.noun,
    names: items.names.map(({ text }) => text),
  };
  // "Next page" is not about the mails that happen to be ticked.
  if (action.stakes && action.kind !== 'submit' && classify(action).effect === 'read')
    return { items: items?.of === 'row' ? listed : undefined, changes: [], question };
  return {
    // What is open is a guess, so the sentence does not say that this is what gets deleted.
    verb: message || (items && items.of !== 'open') ? verbOf(action) : undefined,
    items: listed,
    message: message && {
      to: message.recipients.map(({ value }) => value.text),
      subject: message.subject?.text,
      body: message.body?.text,
      attachments: message.attachments.length,
    },
    // The boxes that make a selection are told as its items.
    changes: message
      ? []
      : changesIn(action.kind === 'submit' ? action.fields : fields).filter(
          ({ was }) => items?.of !== 'selection' || was !== 'off',
        ),
    question,
    amount,
  };
}

export function requestGistOf(action: ActionOf<'request'>): RequestGist {
  const url = parseUrl(action.url);
  const host = url?.host === parseUrl(action.place.origin)?.host ? '' : url?.host;
  const path = url ? `${host}${url.pathname}` : action.url;
  const { effect } = classify(action);
  const { method, call } = callOf(action);
  const about = { path, ...(call && { call }) };
  if (effect === 'destroy') return { verb: 'delete', ...about };
  if (effect === 'money') return { verb: 'pay', ...about };
  if (method === SOCKET_MESSAGE) return { verb: 'message', ...about };
  return { verb: /^(PUT|PATCH)$/.test(method) ? 'change' : 'send', ...about };
}
