// Some hosts show a model only a result's `structuredContent`, so our words go there too.
import { z } from '../model/zod';
import { hasOurWords, type ToolResult, textOf } from './result';

const KEY = 'countersign';

const JsonObject = z.record(z.string(), z.unknown());

/** The schema of a plain object. With any of these keywords, one more property might not fit. */
const PlainSchema = z
  .looseObject({ type: z.literal('object'), properties: JsonObject.optional() })
  .refine((schema) =>
    ['$ref', 'allOf', 'anyOf', 'oneOf', 'if', 'propertyNames', 'maxProperties'].every(
      (keyword) => !(keyword in schema),
    ),
  );

/** A tool's output schema, with room for our words if it had none. */
export function withRoomForWords(outputSchema: unknown): unknown {
  const schema = PlainSchema.safeParse(outputSchema).data;
  const others = schema?.additionalProperties ?? schema?.unevaluatedProperties ?? true;
  if (!schema || others === true || JSON.stringify(others) === '{}') return outputSchema;
  return { ...schema, properties: { ...schema.properties, [KEY]: { type: 'string' } } };
}

export function withStructuredWords(result: ToolResult, outputSchema: unknown): ToolResult {
  if (!hasOurWords(result)) return result;
  const { structuredContent: theirs, ...unstructured } = result;
  const data = JsonObject.safeParse(theirs).data;
  // A host checks structured content against the schema, and only an error may do without any.
  if (outputSchema && !(data && PlainSchema.safeParse(outputSchema).success))
    return { ...unstructured, isError: true };
  // Structured content that the server did not give would hide its pictures from such a host.
  if (!data && result.content?.some(({ type }) => type !== 'text')) return unstructured;
  return { ...unstructured, structuredContent: { ...data, [KEY]: textOf(result) } };
}
