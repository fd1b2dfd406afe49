import { mcpConformance } from '../support/mcp-conformance';
import { PLAYWRIGHT_MCP } from '../support/mcp-servers';
import { CASES } from '../support/mcp-suite';

// tests/clients has every case.
mcpConformance(
  PLAYWRIGHT_MCP,
  CASES.filter(({ title }) => /^(click|fill form|evaluate that posts)$/.test(title)),
);
