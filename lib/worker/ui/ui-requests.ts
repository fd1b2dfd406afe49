import type { RuleTerms, Settings } from '../../model/policy';
import { SerialQueue } from '../../model/serial-queue';
import { changesBy } from '../../model/settings-edit';
import { type UiAnswer, UiRequest } from '../../model/ui-messages';
import { z } from '../../model/zod';
import { normaliseRule } from '../../policy/rules';
import { parseSite } from '../../policy/site';
import { unawaited } from '../core/background-work';
import type { Parts } from '../parts';
import { forgetOldRecords } from '../upkeep';

function normalised(terms: RuleTerms, entry = ''): RuleTerms {
  const result = normaliseRule(terms);
  if (!result.ok) throw new Error(entry + result.message);
  return result.rule;
}

function storedSite(text: string): string {
  const parsed = parseSite(text);
  if (!parsed.ok) throw new Error(parsed.message);
  return parsed.site;
}

const withStoredSites = ({
  blockedSites,
  consents,
  ...rest
}: Partial<Settings>): Partial<Settings> => ({
  ...rest,
  ...(blockedSites && { blockedSites: [...new Set(blockedSites.map(storedSite))] }),
  ...(consents && {
    consents: consents.map((consent) => ({ ...consent, sites: consent.sites.map(storedSite) })),
  }),
});

/** An edit starts from what the one before it left. */
const settingsChanges = new SerialQueue();

function changeSettings(
  parts: Parts,
  changesTo: (settings: Settings) => Partial<Settings>,
): Promise<void> {
  const { preferences } = parts.gate;
  return settingsChanges.run(async () => {
    const old = preferences.settings;
    await preferences.save(withStoredSites(changesTo(old)));
    if (preferences.settings.retentionDays < old.retentionDays) unawaited(forgetOldRecords(parts));
  });
}

async function showInPage({ gate, taken }: Parts, id: string): Promise<void> {
  const frame = gate.open.get(id)?.frame;
  frame?.post({ type: 'outline', id });
  const tabId = frame?.tab ?? taken.tabOfSignIn(id);
  if (typeof tabId !== 'number') return;
  // Chrome refuses this for a tab in a context made by CDP, which still gets the outline.
  const tab = await chrome.tabs.update(tabId, { active: true }).catch(() => undefined);
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}

async function reveal({ gate, reveals }: Parts, id: string, revision: number) {
  const pending = gate.open.get(id);
  if (pending?.phase !== 'asking') return undefined;
  const steps = await Promise.all(
    [pending, ...gate.open.together(pending)].map((step) => reveals.of(step)),
  );
  return pending.revision === revision && steps.every(Boolean) ? steps : undefined;
}

async function perform(parts: Parts, request: UiRequest): Promise<unknown> {
  const { gate, tabs } = parts;
  switch (request.type) {
    case 'decide':
      return gate.lifecycle.decide(request.id, request.revision, request.decision);
    case 'decide-parked':
      return parts.morning.decide(request.ids, request.decision);
    case 'revoke-permit':
      return gate.permits.revoke(request.id);
    case 'show-in-page':
      return showInPage(parts, request.id);
    case 'reveal':
      return reveal(parts, request.id, request.revision);
    case 'picture': {
      const pending = gate.open.get(request.id);
      return pending && parts.pictures.of(pending);
    }
    case 'open-approvals':
      return parts.window.bringUp();
    case 'tabs':
      return parts.tabStatuses();
    case 'supervise':
      return tabs.supervise(request.tabId, request.reach, request.on);
    case 'take-over':
      if (!request.on) await parts.taken.done(request.tabId);
      else if (parts.relay.attached) await parts.taken.take(request.tabId);
      return tabs.takeOver(request.tabId, request.on);
    case 'share':
      return parts.groups.share(request.tabId, request.agent, request.on);
    case 'reopen-tab':
      return tabs.reopen(request.recordId);
    case 'hold-requests':
      return tabs.holdRequests(request.tabId);
    case 'save-rule': {
      const terms = normalised(request.terms);
      if (request.id) await gate.rulebook.edit(request.id, terms);
      else await gate.rulebook.add([terms], request.origin);
      return;
    }
    case 'revoke-rule':
      return gate.rulebook.revoke(request.id);
    case 'import-rules': {
      const rules = request.rules.map((terms, index) => normalised(terms, `Rule ${index + 1}: `));
      return gate.rulebook.add(rules, 'imported');
    }
    case 'save-settings':
      return changeSettings(parts, () => request.changes);
    case 'edit-settings':
      return changeSettings(parts, (settings) => changesBy(request.edit, settings));
    case 'stop':
      return gate.stop();
    case 'resume':
      return gate.resume(request.session);
  }
}

export async function answerUi(ready: Promise<Parts>, raw: unknown): Promise<UiAnswer> {
  try {
    const parts = await ready;
    const { data: request, error } = UiRequest.safeParse(raw);
    if (!request) return { ok: false, error: z.prettifyError(error) };
    return { ok: true, value: (await perform(parts, request)) ?? null };
  } catch (error) {
    return { ok: false, error: error instanceof Error ? error.message : String(error) };
  }
}
