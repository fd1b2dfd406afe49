import { describe, expect, test } from 'vitest';
import { MASK } from '../../../lib/model/secrets';
import { MaskedRequests } from '../../../lib/relay/hiding/masked-requests';
import { SecretMask } from '../../../lib/relay/hiding/secret-mask';

function knowing(text: string, isSplit = false): SecretMask {
  const mask = new SecretMask();
  mask.learn({ text, kind: 'password', slot: text, source: '', isPersons: true, isSplit });
  return mask;
}

const sent = (mask: SecretMask, message: object) => JSON.parse(mask.serialise(message));
const base64 = (text: string) => Buffer.from(text).toString('base64');

test.each(['123', '482913', 'object', 'string'])(
  'the secret %j leaves the protocol alone',
  (text) => {
    const result = { type: 'object', subtype: 'string', objectId: `${text}.1`, frameId: text };
    const message = { id: 123, result: { result, requestId: text, n: 482913 }, sessionId: text };
    expect(sent(knowing(text), message)).toEqual(message);
  },
);

test('a value is masked under any name that a script gives it', () => {
  const reply = (text: string) => ({ id: 1, result: { result: { value: { userId: [text] } } } });
  expect(sent(knowing('1234'), reply('1234'))).toEqual(reply(MASK));
});

test.each([
  (bytes: string) => ({ params: { request: { postDataEntries: [{ bytes }] } } }),
  (body: string) => ({ result: { body, base64Encoded: true } }),
  (payloadData: string) => ({ params: { response: { opcode: 2, payloadData } } }),
])('Base64 is masked inside, and stays Base64 (%#)', (message) => {
  expect(sent(knowing('pé1'), message(base64('à=pé1&b=2')))).toEqual(
    message(base64(`à=${MASK}&b=2`)),
  );
});

test('a body of JSON still parses when the secret was a number in it', () => {
  const { params } = sent(knowing('4821'), { params: { postData: '{"pin":4821,"n":"4821"}' } });
  expect(JSON.parse(params.postData)).toEqual({ pin: MASK, n: MASK });
});

test('a code in boxes is masked where its digits stand in a row, and no other digit is', () => {
  const reply = (text: string) => ({ id: 1, result: { value: [...text].map((v) => ({ v })) } });
  const { result } = sent(knowing('7739', true), reply('3977391'));
  expect(result.value.map(({ v }: { v: string }) => v).join('')).toBe(`39${MASK.repeat(4)}1`);
  expect(sent(knowing('7739', true), reply('123456789'))).toEqual(reply('123456789'));
});

test('a picture is not searched', () => {
  const message = { id: 1, result: { data: `${'A'.repeat(300)}hunter22AAAA` } };
  expect(sent(knowing('hunter22'), message)).toEqual(message);
});

describe('a request that the client hands back', () => {
  const body = 'user=ada&pw=hunter%2122&note=';
  const url = 'https://a.example/in?p=hunter!22';

  function continued(params: object) {
    const requests = new MaskedRequests(knowing('hunter!22'));
    const headers = { 'X-Pw': 'is hunter!22' };
    const request = { url, headers, postDataEntries: [{ bytes: base64(body) }] };
    requests.note({ method: 'Fetch.requestPaused', params: { requestId: 'r', request } });
    const method = 'Fetch.continueRequest';
    return requests.restored({ id: 1, method, params: { requestId: 'r', ...params } }).params;
  }

  test('is as the page wrote it', () => {
    const params = continued({
      url: `https://a.example/in?p=${MASK}`,
      postData: base64(`user=ada&pw=${MASK}&note=`),
      headers: [{ name: 'x-pw', value: `is ${MASK}` }],
    });
    expect(params).toMatchObject({
      url,
      postData: base64(body),
      headers: [{ value: 'is hunter!22' }],
    });
  });

  test('keeps its secret beside a change, and does not lend it to another field or site', () => {
    const elsewhere = {
      url: `https://b.example/in?p=${MASK}`,
      headers: [{ name: 'b', value: MASK }],
    };
    const postData = base64(`user=bob&pw=${MASK}&note=${MASK}`);
    expect(continued({ ...elsewhere, postData })).toMatchObject({
      ...elsewhere,
      postData: base64(`user=bob&pw=hunter%2122&note=${MASK}`),
    });
  });
});
