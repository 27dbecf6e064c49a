import { once } from 'node:events';
import net, { type AddressInfo, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PACKET_BYTES = 1400;

export interface SlowLink {
  origin: string;
  /** While set, every connection is dropped. */
  cut: boolean;
  close(): void;
}

/**
 * A loopback proxy whose connections share one slow link. The browser's own throttling would miss
 * what a service worker fetches.
 */
export async function startSlowLink(
  port: number,
  kbps: number,
  roundTripMs: number,
): Promise<SlowLink> {
  const sockets = new Set<Socket>();
  const freeAt = { up: 0, down: 0 };
  const link = { cut: false };

  /** Each connection books the link one packet at a time, so they take turns. */
  async function carry(from: Socket, to: Socket, way: 'up' | 'down'): Promise<void> {
    let delivered = Promise.resolve();
    for await (const chunk of from.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      for (let start = 0; start < chunk.length; start += PACKET_BYTES) {
        if (link.cut || to.destroyed) throw new Error('The link is cut');
        const packet = chunk.subarray(start, start + PACKET_BYTES);
        const begins = Math.max(freeAt[way], performance.now());
        freeAt[way] = begins + (packet.length * 8) / kbps;
        const arrival = sleep(freeAt[way] + roundTripMs / 2 - performance.now());
        delivered = Promise.all([delivered, arrival]).then(() => void to.write(packet));
        // The next is booked while this one is on the wire, so that a late timer costs no bandwidth.
        await sleep(Math.max(0, begins - performance.now()));
      }
    }
    await delivered;
  }

  const server = net.createServer({ noDelay: true }, (phone) => {
    const upstream = net.connect({ port, host: '127.0.0.1', noDelay: true });
    const hangUp = (): void => {
      for (const socket of [phone, upstream]) sockets.delete(socket.destroy());
    };
    for (const socket of [phone, upstream]) sockets.add(socket.on('error', () => undefined));
    void Promise.race([carry(phone, upstream, 'up'), carry(upstream, phone, 'down')]).then(
      hangUp,
      hangUp,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(link, {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  });
}
