import { expect, test } from 'vitest';
import { AGENT_SCRIPT_PREFIX, EXTENSION_ID } from '../../../lib/model/names';
import { callerIn } from '../../../lib/page/catch/call-stack';

test.each([
  ['at send (https://example.com/app.js:1:20)', 'page'],
  ['at eval (eval at run (https://example.com/app.js:1:20), <anonymous>:1:1)', 'page'],
  ['at Widget.invoke ($:/core/modules/widgets/button.js:9:3)', 'page'],
  ['at HTMLButtonElement.onclick (about:srcdoc:1:40)', 'page'],
  ['at pptr:evaluate;file%3A%2F%2F%2Fagent.js%3A1%3A1:1:7', 'tool'],
  ['at chrome-extension://abcdef/agent.js:3:9', 'tool'],
  ['at eval (eval at evaluate (:291:30), <anonymous>:1:5)', 'nameless'],
  ['at /home/ada/agent.js:1:5', 'nameless'],
  [`at eval (eval at evaluate (${AGENT_SCRIPT_PREFIX}s-1:291:30), <anonymous>:1:5)`, 'marked'],
  ['at Array.forEach (<anonymous>)', undefined],
  [`at chrome-extension://${EXTENSION_ID}/main-world.js:1:300`, undefined],
])('"%s" is from %s', (line, from) => {
  expect(callerIn(line)?.from).toBe(from);
});
