// The arguments of `request_permission`, as models really write them.
import { Failure } from '../host/failure';
import { type Action, NOWHERE } from '../model/action';
import { PERMIT, SHOWN } from '../model/limits';
import { PermitCount, PermitTerms } from '../model/permit-terms';
import { shownValue } from '../model/secrets';
import { shownProse } from '../model/secrets-in-prose';
import { z } from '../model/zod';
import { parseSite } from '../policy/site';
import type { Arguments } from './result';

const EFFECTS = PermitTerms.shape.effect.options;

export const PERMIT_ARGUMENTS = {
  purpose: {
    type: 'string',
    description: 'What the batch is for, in words that the user can judge.',
  },
  site: { type: 'string', description: 'The one site, such as mail.example.com.' },
  effect: {
    type: 'string',
    enum: EFFECTS,
    description:
      'destroy: delete or discard. send: send, post or submit. write: edit, move or archive. read: open or look. unknown: a control whose label does not tell.',
  },
  count: {
    type: 'integer',
    minimum: 1,
    maximum: PERMIT.count,
    description: 'How many actions. One on several items counts once for each.',
  },
  items: {
    type: 'array',
    items: { type: 'string' },
    description:
      'Limits it to these items or recipients: subjects, file names, addresses. Each is matched whole, as the page shows it: "Report" does not cover "Report no. 5".',
  },
};

const Listed = z.array(z.string().trim().min(1).max(PERMIT.itemLength)).max(PERMIT.count);

const Given = z.object({
  purpose: z.string().trim().min(1).max(SHOWN.valueLength),
  site: z.string(),
  effect: z.string().trim().toLowerCase().pipe(z.enum(EFFECTS)),
  count: z.preprocess((given) => (typeof given === 'string' ? Number(given) : given), PermitCount),
  items: Listed,
});

const NEEDS: Record<string, string> = {
  purpose: `a text of 1 to ${SHOWN.valueLength} characters`,
  site: 'a site such as example.com',
  effect: `one of ${EFFECTS.join(', ')}. No permit covers money or security: each such action asks by itself`,
  count: `a whole number from 1 to ${PERMIT.count}`,
  items: `at most ${PERMIT.count} texts of 1 to ${PERMIT.itemLength} characters`,
};

/** Throws a `Failure` that names the argument at fault. */
export function permitRequest({ items, recipients, ...others }: Arguments = {}): Action {
  const given = Given.safeParse({ ...others, items: [items ?? [], recipients ?? []].flat() });
  if (!given.success) {
    const name = String(given.error.issues[0]?.path[0]);
    throw new Failure(`request_permission needs "${name}": ${NEEDS[name]}.`);
  }
  const { purpose, effect, count } = given.data;
  const site = parseSite(given.data.site);
  if (!site.ok) throw new Failure(`request_permission needs "site": ${site.message}.`);
  const listed = [...new Set(given.data.items)].map((item) =>
    shownValue(item).text.slice(0, PERMIT.itemLength),
  );
  const permit = { site: site.site, effect, count, ...(listed.length > 0 && { items: listed }) };
  return { kind: 'checkpoint', place: NOWHERE, text: shownProse(purpose), permit };
}
