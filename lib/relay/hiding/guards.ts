// What a command's parameters change about its treatment, as far as the command alone can tell.

import { tmpdir } from 'node:os';
import path from 'node:path';
import { EXTENSION_ID, EXTENSION_NAME } from '../../model/names';
import { parseUrl, stringsIn } from '../../model/plain-data';
import { type Command, type Params, stringIn } from '../cdp/command';
import { isScriptUrl } from '../clients/script-source';
import { METHODS, type Treatment } from './methods';
import { isHiddenPlace, isOffLimits } from './urls';

/** Each completes "the action was not done, because…". */
export const FLOOR = {
  method: 'this method can reach, stop or blind the gate',
  place: "it reaches for the gate, one of the browser's own pages or a local file",
  blocked: 'it reaches for a blocked site',
  world: "it reaches into the world of the gate's content script",
  scriptsOff: 'switching scripts off would blind the gate',
  files: "it would let a download overwrite the gate's files",
  window: 'it names a window that holds none of its tabs',
} as const;

const OPENS_URL = new Set([
  'Page.navigate',
  'Target.createTarget',
  'Network.loadNetworkResource',
  'Fetch.continueRequest',
]);
/** Domains that name whose data they touch by an origin, a storage key or a scope. */
const NAMES_ORIGIN =
  /^(Storage|IndexedDB|CacheStorage|DOMStorage|FileSystem|ServiceWorker|PWA)\.|^Browser\..*Permission|^Page\.(getResourceContent|searchInResource)$/;

const isInside = (folder: string, file: string) =>
  path.relative(folder, file).split(path.sep)[0] !== '..' &&
  !path.isAbsolute(path.relative(folder, file));

/** With `allowAndName` Chrome picks the file's name, so nothing can be overwritten. */
function downloadFolder({ method, params }: Command): string | undefined {
  if (!method.endsWith('.setDownloadBehavior') || params.behavior !== 'allow') return undefined;
  return path.resolve(stringIn(params, 'downloadPath') ?? '');
}

/** The origins, storage keys and scopes by which the command names whose data it touches. */
export const originsNamedBy = ({ method, params }: Command): string[] =>
  NAMES_ORIGIN.test(method) && !method.endsWith('Cookies') ? stringsIn(params) : [];

export function floorOf(command: Command, extensionDir: string): string | undefined {
  const { method, params } = command;
  if (METHODS.get(method) === 'floor') return FLOOR.method;
  if (OPENS_URL.has(method) && isOffLimits(stringIn(params, 'url') ?? '')) return FLOOR.place;
  const isOurs = (text: string) =>
    text.includes(EXTENSION_ID) || isHiddenPlace(parseUrl(text)?.href ?? '');
  if (originsNamedBy(command).some(isOurs)) return FLOOR.place;
  if ([params.worldName, params.executionContextName].includes(EXTENSION_NAME)) return FLOOR.world;
  if (method.endsWith('Binding') && /^countersign/.test(String(params.name))) return FLOOR.world;
  // With `pierce`, Chrome hands out the listeners of every world.
  if (method === 'DOMDebugger.getEventListeners' && params.pierce) return FLOOR.world;
  if (method === 'Emulation.setScriptExecutionDisabled' && params.value) return FLOOR.scriptsOff;
  const folder = downloadFolder(command);
  return folder && isInside(extensionDir, folder) ? FLOOR.files : undefined;
}

export function treatmentOf(command: Command): Treatment {
  const { method, params } = command;
  if (isScriptUrl(command)) return 'script';
  const folder = downloadFolder(command);
  const asks =
    (folder !== undefined && !isInside(tmpdir(), folder)) ||
    // Unlike `evaluate`, it cannot be tied to a context in a way that outlasts a navigation.
    (method === 'Runtime.runScript' && params.executionContextId !== undefined);
  return asks ? 'ask' : (METHODS.get(method) ?? 'ask');
}

/** Drops the options that would take an ordinary command around the gate. */
export function tamed({ method, params }: Command): Params {
  switch (method) {
    // The relay cannot see into a session that is not flat.
    case 'Target.attachToTarget':
    case 'Target.setAutoAttach':
      return { ...params, flatten: true };
    // With a native code, a key fires the browser's shortcuts: closing the tab, opening DevTools.
    case 'Input.dispatchKeyEvent':
      return { ...params, nativeVirtualKeyCode: undefined };
    // Running out of time inside the gate's listener would end it before it has swallowed the event.
    case 'Runtime.evaluate':
      return params.throwOnSideEffect ? params : { ...params, timeout: undefined };
    // With no world named, a binding replaces the global of its name in every world, ours too.
    case 'Runtime.addBinding':
      if (params.executionContextId !== undefined) return params;
      return { ...params, executionContextName: params.executionContextName ?? '' };
    default:
      return params;
  }
}
