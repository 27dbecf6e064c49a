import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';

const PORTAL = '<html><body><h1>Buy a data bundle</h1></body></html>';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/**
 * A loopback proxy that stands for the phone's network. `mode` is what it does to each request:
 * pass, cut, hang, drop_reply, unavailable, portal or json_portal.
 */
export async function startNetwork(upstreamPort) {
  const network = {
    mode: 'pass',
    /** The mode applies to addresses that hold this. The rest pass. */
    only: '',
    /** A folder with another build of the app, to serve in place of the server's. */
    release: null,
    seen: [],
    /** The requests to record a gift that have come this far, and what became of each. */
    sends: () => network.seen.filter(({ url }) => url.endsWith('/give/initialize')),
  };

  const agent = new http.Agent({ keepAlive: true });
  async function ask({ method, url, headers }, body) {
    const options = { host: '127.0.0.1', port: upstreamPort, method, path: url, headers, agent };
    const [reply] = await once(http.request(options).end(body), 'response');
    return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
  }

  /** Every new browser asks for the same hashed files, so the server is asked once for each. */
  const keptForGood = new Map();
  async function forward(request, body) {
    const key = [request.method, request.url, request.headers['accept-encoding']].join(' ');
    const reply = keptForGood.get(key) ?? (await ask(request, body));
    const isHashed = request.url.startsWith('/assets/');
    if (isHashed && reply.status === 200) keptForGood.set(key, reply);
    return reply;
  }

  async function handle(request, response) {
    const { release, only } = network;
    const mode = request.url.includes(only) ? network.mode : 'pass';
    const body = await buffer(request);
    const seen = { url: request.url, mode, body: body.toString(), reply: null };
    network.seen.push(seen);
    const page = (status, type, content) =>
      response.writeHead(status, { 'content-type': type }).end(content);
    const file = release && path.join(release, new URL(request.url, 'http://x').pathname);

    if (mode === 'hang') return;
    if (mode === 'cut') request.socket.destroy();
    else if (mode === 'unavailable') page(503, 'text/plain', 'Service Unavailable');
    else if (mode === 'portal') page(200, 'text/html', PORTAL);
    else if (mode === 'json_portal')
      page(200, 'application/json', '{"status":"success","reference":"X"}');
    else if (file && TYPES[path.extname(file)] && existsSync(file))
      page(200, TYPES[path.extname(file)], readFileSync(file));
    else {
      seen.reply = await forward(request, body);
      if (mode === 'drop_reply') request.socket.destroy();
      else response.writeHead(seen.reply.status, seen.reply.headers).end(seen.reply.body);
    }
  }

  const server = http.createServer((request, response) => {
    handle(request, response).catch(() => request.socket.destroy());
  });
  const tunnels = new Set();
  server.on('upgrade', ({ method, url, headers }, socket) => {
    if (network.mode !== 'pass' && url.includes(network.only)) return socket.destroy();
    const upstream = net.connect(upstreamPort, '127.0.0.1');
    const head = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    upstream.write(`${method} ${url} HTTP/1.1\r\n${head.join('')}\r\n`);
    tunnels.add(socket);
    pipeline(socket, upstream, socket, () => tunnels.delete(socket));
  });
  const cutSockets = () => {
    for (const socket of tunnels) socket.destroy();
  };
  const cutAll = () => {
    server.closeAllConnections();
    cutSockets();
  };
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(network, {
    origin: `http://127.0.0.1:${server.address().port}`,
    cutSockets,
    reset() {
      cutAll();
      Object.assign(network, { mode: 'pass', only: '', release: null, seen: [] });
    },
    close() {
      server.close();
      agent.destroy();
      cutAll();
    },
  });
}
