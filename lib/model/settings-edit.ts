// One entry of a list or of the budgets. A page that is behind can undo nothing else by sending one.
import { Budgets, Consent, type Settings } from './policy';
import { z } from './zod';

export const SettingsEdit = z.union([
  z.object({ blockedSite: z.string(), on: z.boolean() }),
  z.object({ consent: Consent, on: z.boolean() }),
  /** With no bound, the budget is lifted. */
  z.object({ budget: Budgets.keyof(), bound: z.number().optional() }),
]);
export type SettingsEdit = z.infer<typeof SettingsEdit>;

export const consentKey = ({ effect, sites, expires }: Consent): string =>
  JSON.stringify([effect, sites, expires]);

export function changesBy(
  edit: SettingsEdit,
  { blockedSites, consents, budgets }: Settings,
): Partial<Settings> {
  if ('budget' in edit)
    return { budgets: Budgets.parse({ ...budgets, [edit.budget]: edit.bound }) };
  if ('consent' in edit) {
    const others = consents.filter((each) => consentKey(each) !== consentKey(edit.consent));
    return { consents: edit.on ? [...others, edit.consent] : others };
  }
  const others = blockedSites.filter((each) => each !== edit.blockedSite);
  return { blockedSites: edit.on ? [...others, edit.blockedSite] : others };
}
