import { expect, test } from 'vitest';
import { failed, joined, said } from '../../../lib/mcp/result';
import { withRoomForWords, withStructuredWords } from '../../../lib/mcp/structured';

const THEIRS = { content: [{ type: 'text', text: '{"id":7}' }], structuredContent: { id: 7 } };
const CLOSED = { type: 'object', properties: { id: {} }, additionalProperties: false };

test('a result that is all the server’s stays as it is', () => {
  expect(withStructuredWords(THEIRS, CLOSED)).toBe(THEIRS);
});

test('our words are in the structured content, beside the server’s data', () => {
  expect(withStructuredWords(failed('Refused'), undefined)).toMatchObject({
    isError: true,
    structuredContent: { countersign: 'Refused' },
  });
  expect(withStructuredWords(joined(said('Allowed'), THEIRS), CLOSED).structuredContent).toEqual({
    id: 7,
    countersign: 'Allowed\n{"id":7}',
  });
});

test('where they cannot fit the tool’s schema, the result is an error with only text', () => {
  expect(withStructuredWords(said('Still waiting'), CLOSED)).toEqual(failed('Still waiting'));
  const result = withStructuredWords(joined(said('Allowed'), THEIRS), { ...CLOSED, oneOf: [] });
  expect([result.isError, result.structuredContent]).toEqual([true, undefined]);
});

test('a picture is not hidden behind structured content', () => {
  const result = joined(said('Refused'), { content: [{ type: 'image' }] });
  expect(withStructuredWords(result, undefined)).toEqual(result);
});

test('only a closed schema gains a property', () => {
  expect(withRoomForWords(CLOSED)).toEqual({
    ...CLOSED,
    properties: { id: {}, countersign: { type: 'string' } },
  });
  const open = { type: 'object' };
  expect(withRoomForWords(open)).toBe(open);
});
