import type { Adapter } from './adapter';

export const agentBrowser: Adapter = {
  failsOn: 'release',
  typesByText: true,
  // Choosing in a select, for one, reads only the function's value.
  overlooksException: ({ method }) => method === 'Runtime.callFunctionOn',
};
