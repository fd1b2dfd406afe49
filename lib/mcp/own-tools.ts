// The wrapper's own tools. None of them can approve anything or change policy.

import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { Failure } from '../host/failure';
import type { Action } from '../model/action';
import { NOWHERE } from '../model/action';
import { SHOWN } from '../model/limits';
import { shownValue } from '../model/secrets';
import { z } from '../model/zod';
import type { ToolCall } from './result';

export const INSTRUCTIONS = `Countersign holds your actions until the user approves them, so a call can take a while. Its result says what really happened.
- Refused or Denied: it was not done. Follow the reason. Never retry it or reach the same result another way.
- Parked: nobody is attending. Leave it, go on with other work, and list it when you finish.
- Expired or Stale: it was not done. Read the page again, and repeat it only if it is still needed.
- Still waiting: call wait_for_approval with the id. Do not repeat the call.
Use request_approval before a plan with consequences, and ask_user when only the user knows. Neither lets any action skip its own approval.`;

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
  wait_for_approval: {
    takes: 'id',
    about: 'The id in the "Still waiting" result.',
    description:
      'Go on waiting for a call that answered "Still waiting", and get the result of that call. It approves nothing and repeats nothing.',
  },
};

export const OWN_TOOLS: Tool[] = Object.entries(OWN).map(([name, tool]) => ({
  name,
  description: tool.description,
  inputSchema: {
    type: 'object',
    properties: { [tool.takes]: { type: 'string', description: tool.about } },
    required: [tool.takes],
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
}));

export const isOwnTool = (name: string): boolean => Object.hasOwn(OWN, name);

const Words = z.string().trim().min(1).max(SHOWN.valueLength);

export function argumentOf(name: keyof typeof OWN, call: ToolCall): string {
  const { takes } = OWN[name];
  const words = Words.safeParse(call.arguments?.[takes]);
  if (words.success) return words.data;
  throw new Failure(`${name} needs "${takes}": a text of 1 to ${SHOWN.valueLength} characters.`);
}

/** The checkpoint or question that this call raises, if it is one of those two tools. */
export function askingAction(call: ToolCall): Action | undefined {
  const { name } = call;
  if (name !== 'request_approval' && name !== 'ask_user') return undefined;
  const kind = name === 'ask_user' ? 'question' : 'checkpoint';
  return { kind, place: NOWHERE, text: shownValue(argumentOf(name, call)) };
}
