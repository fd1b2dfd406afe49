import { mcpConformance } from '../support/mcp-conformance';
import { PLAYWRIGHT_MCP } from '../support/mcp-servers';

mcpConformance(PLAYWRIGHT_MCP);
