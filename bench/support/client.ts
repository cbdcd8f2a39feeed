import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true });

/** Posts JSON over a kept connection, as a script would. `fetch` costs more than the hub does. */
export function clientOf({ url, token }: { url: string; token: string }) {
  const { hostname, port } = new URL(url);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  return (command: string, input: object = {}) =>
    new Promise<any>((resolve, reject) => {
      request(
        { hostname, port, path: command.startsWith('/') ? command : `/api/${command}`, method: 'POST', headers, agent },
        async (response) => {
          const body = await text(response);
          if (response.statusCode === 200) resolve(JSON.parse(body));
          else reject(new Error(`${command}: ${body}`));
        },
      )
        .on('error', reject)
        .end(JSON.stringify(input));
    });
}
