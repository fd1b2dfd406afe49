import type { CdpSession, Chrome, ChromeEvent } from '../cdp/chrome';
import type { Attachment } from './attachment';
import type { TargetInfo } from './targets';
import { isHiddenPlace } from './urls';

interface HidingView {
  hides(info: TargetInfo): boolean;
  withholds(info: TargetInfo): boolean;
  has(cdpSession: CdpSession): boolean;
}

const UNKNOWN_TARGET = { targetId: '', title: '', attached: false, canAccessOpener: false };

/** Whether the client may hear of the event. It takes what is hidden out of a list. */
export function isShown(
  event: ChromeEvent,
  { announced, worlds, cdpSession, paused }: Attachment,
  view: HidingView,
  chrome: Chrome,
): boolean {
  const hidesWorkerAt = (url: string) =>
    view.hides({ ...UNKNOWN_TARGET, type: 'service_worker', url });
  const { method, params } = event;
  switch (method) {
    case 'Target.targetCreated': {
      const { targetInfo } = params;
      if (view.withholds(targetInfo) || announced.has(targetInfo.targetId)) return false;
      announced.add(targetInfo.targetId);
      return true;
    }
    case 'Target.targetInfoChanged':
      return (
        announced.has(params.targetInfo.targetId) &&
        !isHiddenPlace(params.targetInfo.url) &&
        !view.hides(params.targetInfo)
      );
    case 'Target.targetCrashed':
      return announced.has(params.targetId);
    case 'Target.targetDestroyed':
      return announced.delete(params.targetId);
    case 'Target.detachedFromTarget':
      return view.has(params.sessionId);
    // An agent that intercepts on the browser's CDP session could otherwise serve our pages their scripts.
    case 'Fetch.requestPaused':
      if (!isHiddenPlace(params.request.url)) {
        paused.note(params);
        return true;
      }
      void chrome.send(cdpSession, 'Fetch.continueRequest', { requestId: params.requestId });
      return false;
    case 'ServiceWorker.workerRegistrationUpdated':
      params.registrations = params.registrations.filter((r) => !hidesWorkerAt(r.scopeURL));
      return true;
    case 'ServiceWorker.workerVersionUpdated':
      params.versions = params.versions.filter(({ scriptURL }) => !hidesWorkerAt(scriptURL));
      return true;
    case 'ServiceWorker.workerErrorReported':
      return !hidesWorkerAt(params.errorMessage.sourceURL);
    default:
      return worlds.shows(event);
  }
}
