// The wrapper's own tools. None of them can approve anything or change policy.

import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { Failure } from '../host/failure';
import type { Action } from '../model/action';
import { NOWHERE } from '../model/action';
import { SHOWN } from '../model/limits';
import { shownProse } from '../model/secrets-in-prose';
import { z } from '../model/zod';
import { PERMIT_ARGUMENTS, permitRequest } from './permit-request';
import type { ToolCall } from './result';

export const INSTRUCTIONS = `Countersign holds your actions until the user approves them, so a call can take a while. Its result says what really happened.
- Refused or Denied: it was not done. Follow the reason. Never retry it or reach the same result another way.
- Parked: nobody is attending. Leave it, go on with other work, and list it when you finish.
- Expired or Stale: it was not done. Read the page again, and repeat it only if it is still needed.
- Still waiting: call wait_for_approval with the id. Do not repeat the call.
Use request_approval before a plan with consequences, and ask_user when only the user knows. Neither lets any action skip its own approval. When a site wants a sign-in, call request_sign_in; never ask for a password.
Before several like actions, such as deleting 20 mails, call request_permission, so that the user answers once. list_decisions gives what they decided of parked actions.`;

export const IN_OWN_BROWSER =
  'This is the user’s own browser. You see only the tabs that you open. For one of theirs, ask them to share it from Countersign’s toolbar popup.';

/** Each takes one string. */
const OWN = {
  request_approval: {
    takes: 'request',
    about: 'The plan or the leave that you ask for, in words that the user can judge.',
    description:
      'Ask the user to approve a plan, or to give leave for something that you may not do. They allow it, or refuse with a reason. Each action in the plan is still held on its own.',
  },
  ask_user: {
    takes: 'question',
    about: 'The question, with what the user needs in order to answer it.',
    description: 'Ask the user a question, and get the answer that they type. It allows no action.',
  },
  request_sign_in: {
    takes: 'reason',
    about: 'Which account you need, and what for.',
    description:
      'Hand the current tab to the user, to sign in or to pass a check such as a code or a CAPTCHA. Open that page first. You cannot see or touch the tab until they press Done, and this call waits for that. Use it in place of asking for a password.',
  },
  wait_for_approval: {
    takes: 'id',
    about: 'The id in the "Still waiting" result.',
    description:
      'Go on waiting for a call that answered "Still waiting", and get the result of that call. It approves nothing and repeats nothing.',
  },
};

const WITH_ONE_STRING: Tool[] = Object.entries(OWN).map(([name, tool]) => ({
  name,
  description: tool.description,
  inputSchema: {
    type: 'object',
    properties: { [tool.takes]: { type: 'string', description: tool.about } },
    required: [tool.takes],
  },
}));

const ABOUT_PERMITS: Tool[] = [
  {
    name: 'request_permission',
    description:
      'Ask the user once for a batch of like actions on one site. If they allow it, that many actions with that effect run with no prompt, in this session and for an hour. They may lower the count. It never covers paying, security settings or deleting an account.',
    inputSchema: {
      type: 'object',
      properties: PERMIT_ARGUMENTS,
      required: ['purpose', 'site', 'effect', 'count'],
    },
  },
  {
    name: 'list_decisions',
    description:
      'Get what the user has decided of your parked actions since you last asked: which you may now do, with their exact values, which they refused and why, and their answers. It does none of them.',
    inputSchema: { type: 'object', properties: {} },
  },
];

export const OWN_TOOLS: Tool[] = [...WITH_ONE_STRING, ...ABOUT_PERMITS].map((tool) => ({
  ...tool,
  annotations: { readOnlyHint: true, openWorldHint: false },
}));

export const isOwnTool = (name: string): boolean => OWN_TOOLS.some((tool) => tool.name === name);

const Words = z.string().trim().min(1).max(SHOWN.valueLength);

export function argumentOf(name: keyof typeof OWN, call: ToolCall): string {
  const { takes } = OWN[name];
  const words = Words.safeParse(call.arguments?.[takes]);
  if (words.success) return words.data;
  throw new Failure(`${name} needs "${takes}": a text of 1 to ${SHOWN.valueLength} characters.`);
}

/** The checkpoint or question that this call raises, if it raises one. */
export function askingAction(call: ToolCall): Action | undefined {
  const { name } = call;
  if (name === 'request_permission') return permitRequest(call.arguments);
  if (name === 'request_sign_in')
    return {
      kind: 'checkpoint',
      place: NOWHERE,
      text: shownProse(argumentOf(name, call)),
      signIn: true,
    };
  if (name !== 'request_approval' && name !== 'ask_user') return undefined;
  const kind = name === 'ask_user' ? 'question' : 'checkpoint';
  return { kind, place: NOWHERE, text: shownProse(argumentOf(name, call)) };
}
