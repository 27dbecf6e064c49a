import { Agent, request, type IncomingMessage } from 'node:http';

/** It keeps its connections as a proxy would, and closes an idle one before the server does. */
const agent = new Agent({ keepAlive: true, maxFreeSockets: 10_000, timeout: 60_000 });

/** Far cheaper than `fetch`, so that the load takes little from the server that shares its cores. */
export function send(
  url: string,
  headers: Record<string, string> = {},
  body?: string,
): Promise<IncomingMessage> {
  const sent =
    body === undefined
      ? { headers }
      : { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  return new Promise((resolve, reject) => {
    request(url, { agent, ...sent }, resolve)
      .on('error', reject)
      .end(body);
  });
}

/** The answer's JSON. Anything but a 200 is an error. */
export async function call<Answer>(
  url: string,
  headers?: Record<string, string>,
  body?: string,
): Promise<Answer> {
  const response = await send(url, headers, body);
  const text = await new Promise<string>((resolve, reject) => {
    let read = '';
    response
      .setEncoding('utf8')
      .on('data', (chunk: string) => (read += chunk))
      .on('end', () => resolve(read))
      .on('error', reject);
  });
  if (response.statusCode !== 200) throw new Error(`${response.statusCode} from ${url}: ${text}`);
  return JSON.parse(text) as Answer;
}
