import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Repo } from './repo';
import { teamIn, teamScript } from './team';

/** The official MCP client, connected to a repository's running hub. */
export async function connectMcp(repo: Repo, token: string, over: 'HTTP' | 'stdio' = 'HTTP') {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    over === 'HTTP'
      ? new StreamableHTTPClientTransport(new URL(`${teamIn(repo).address()!.url}/mcp`), {
          requestInit: { headers: { authorization: `Bearer ${token}` } },
        })
      : new StdioClientTransport({
          command: process.execPath,
          args: [teamScript, 'mcp'],
          cwd: repo.root,
          env: { ...repo.env, TEAM_TOKEN: token },
        }),
  );
  const use = async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: (content as any)[0].text as string, isError };
  };
  return { client, use };
}
