import { mcpConformance } from '../support/mcp-conformance';
import { DEVTOOLS_MCP } from '../support/mcp-servers';

mcpConformance(DEVTOOLS_MCP);
