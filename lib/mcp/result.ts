import { z } from '../model/zod';

export const ToolCall = z.looseObject({
  name: z.string(),
  arguments: z.record(z.string(), z.unknown()).optional(),
  _meta: z.looseObject({ progressToken: z.union([z.string(), z.number()]).optional() }).optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;
export type Arguments = Record<string, unknown>;

/** As much of a tool's result as the wrapper reads. The rest passes through. */
export const ToolResult = z.looseObject({
  content: z.array(z.looseObject({ type: z.string(), text: z.string().optional() })).optional(),
  isError: z.boolean().optional(),
  structuredContent: z.unknown().optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;

/** The blocks that hold the wrapper's own words, as against a server's. */
const OURS = new WeakSet<object>();

export function said(text: string): ToolResult {
  const block = { type: 'text', text };
  OURS.add(block);
  return { content: [block] };
}

export const hasOurWords = ({ content = [] }: ToolResult): boolean =>
  content.some((block) => OURS.has(block));

export const failed = (text: string): ToolResult => ({ ...said(text), isError: true });

export const textOf = ({ content = [] }: ToolResult): string =>
  content.flatMap(({ text }) => text ?? []).join('\n');

/** One result that holds them all in order. It is an error if any of them is. */
export const joined = (...results: ToolResult[]): ToolResult => ({
  ...Object.assign({}, ...results),
  content: results.flatMap(({ content = [] }) => content),
  ...(results.some(({ isError }) => isError) && { isError: true }),
});
