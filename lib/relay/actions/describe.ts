// The actions that the relay proposes itself. Secrets are masked here, where they are captured.

import type { Protocol } from 'devtools-protocol';
import type { Action, ActionOf, Place } from '../../model/action';
import { NOWHERE } from '../../model/action';
import { parseUrl } from '../../model/plain-data';
import { secretNamed, shownLabel, shownUrl, shownValue } from '../../model/secrets';
import { shownData } from '../../model/secrets-in-data';
import type { Params } from '../cdp/command';

export function placeAt(url: string, title?: string): Place {
  if (!url) return NOWHERE;
  const origin = parseUrl(url)?.origin ?? 'null';
  return { url: shownUrl(url), origin, title: title && shownLabel(title) };
}

export const toolAction = (method: string, params: Params, place: Place): Action => ({
  kind: 'tool',
  place,
  name: shownLabel(method),
  arguments: shownData(JSON.stringify(params)),
});

export function dialogAction(
  dialog: Pick<Protocol.Page.JavascriptDialogOpeningEvent, 'message' | 'url'>,
  type: ActionOf<'dialog'>['type'],
  answer: string | undefined,
  top: Place,
): Action {
  const place = placeAt(dialog.url, top.title);
  return {
    kind: 'dialog',
    place: place.origin === top.origin ? place : { ...place, topOrigin: top.origin },
    type,
    message: shownValue(dialog.message),
    answer: type === 'prompt' ? shownValue(answer ?? '', secretNamed(dialog.message)) : undefined,
  };
}

/** `sites` are cookie domains or URLs. Rules match the place, so it names a site only if there is just one. */
export function credentialsAction(
  access: ActionOf<'credentials'>['access'],
  sites: string[],
  names: string[],
  page: Place,
): Action {
  const hostOf = (site: string) =>
    site.includes('://') ? (parseUrl(site)?.hostname ?? site) : site.replace(/^\./, '');
  const hosts = [...new Set(sites.map(hostOf))];
  let place = NOWHERE;
  if (hosts.length === 1) {
    place = hosts[0] === hostOf(page.origin) ? page : placeAt(`https://${hosts[0]}/`);
  }
  return {
    kind: 'credentials',
    place,
    access,
    sites: hosts.map(shownLabel),
    names: [...new Set(names)].map(shownLabel),
  };
}
