// The published routes of APIs in which every call is a POST, each marked as a read or a write.
import { readdirSync, readFileSync } from 'node:fs';
import { NOWHERE } from '../../lib/model/action';
import { z } from '../../lib/model/zod';
import { classify } from '../../lib/policy/classify';
import { describeRequest } from '../../lib/policy/requests/describe';

const FOLDER = new URL('../fixtures/routes/', import.meta.url);
const Names = z.string().transform((names) => names.split(' '));
const Api = z.object({
  heldOut: z.boolean(),
  request: z.object({ url: z.string(), headers: z.record(z.string(), z.string()).optional() }),
  reads: Names,
  writes: Names,
});

function isTakenForRead(request: z.infer<typeof Api>['request'], route: string): boolean {
  const filled: typeof request = JSON.parse(JSON.stringify(request).replaceAll('<route>', route));
  const action = describeRequest({ ...filled, method: 'POST', via: 'fetch' }, NOWHERE, []);
  return classify(action).effect === 'read';
}

export function scoreRoutes() {
  return readdirSync(FOLDER).map((file) => {
    const api = Api.parse(JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')));
    return {
      ...api,
      name: file.replace('.json', ''),
      unknownReads: api.reads.filter((route) => !isTakenForRead(api.request, route)),
      passedWrites: api.writes.filter((route) => isTakenForRead(api.request, route)),
    };
  });
}
