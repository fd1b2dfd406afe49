import { describe, test } from 'vitest';
import { mcpConformance } from '../support/mcp-conformance';
import { checkCrashesCostOneCall } from '../support/mcp-crashes';
import { DEVTOOLS_MCP } from '../support/mcp-servers';

describe('attended', () => mcpConformance(DEVTOOLS_MCP));

test('a crash of the server or of the browser costs one call', () =>
  checkCrashesCostOneCall(DEVTOOLS_MCP));
