import { expect, test } from 'vitest';
import { isHiddenPlace, isOffLimits } from '../../../lib/relay/hiding/urls';

test.each([
  'edge://extensions/',
  'edge://settings:x',
  'extension://abc/options.html',
  'https://microsoftedge.microsoft.com/addons/',
])('%s is on the floor, and a tab that shows it is hidden', (url) => {
  expect([isOffLimits(url), isHiddenPlace(url)]).toEqual([true, true]);
});
