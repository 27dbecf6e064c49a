import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { OperatorError } from '../operator-error.ts';

export type Unlock = () => Promise<void>;

function inUse(folder: string): OperatorError {
  return new OperatorError(
    `Another Offertory process is using ${folder}. The embedded database serves one process at ` +
      'a time: stop the other one, or give this one its own DATA_DIR.',
  );
}

async function listen(address: string): Promise<Unlock> {
  const server = net.createServer((socket) => socket.destroy()).unref();
  await once(server.listen(address), 'listening');
  return async () => {
    await once(server.close(), 'close');
  };
}

async function hasListener(address: string): Promise<boolean> {
  const socket = net.connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code !== 'ECONNREFUSED' && code !== 'ENOENT';
  } finally {
    socket.destroy();
  }
}

async function lockWithPipe(folder: string): Promise<Unlock> {
  const name = createHash('sha256').update(folder.toLowerCase()).digest('hex');
  try {
    return await listen(`\\\\.\\pipe\\offertory-${name}`);
  } catch {
    throw inUse(folder);
  }
}

/** Each process listens first and looks for others second, so two can never both see nobody. */
async function lockWithSockets(folder: string): Promise<Unlock> {
  const locks = path.join(folder, 'locks');
  await fs.mkdir(locks, { recursive: true });
  const own = randomBytes(6).toString('hex');
  // A socket's path is limited to about 100 bytes, so the folder is reached through a short link.
  const link = path.join(os.tmpdir(), `offertory-${own}`);
  await fs.symlink(locks, link);
  try {
    const stopListening = await listen(path.join(link, own));
    const unlock: Unlock = async () => {
      await stopListening();
      await fs.rm(path.join(locks, own), { force: true });
    };
    for (const other of await fs.readdir(locks)) {
      if (other === own) continue;
      if (await hasListener(path.join(link, other))) {
        await unlock();
        throw inUse(folder);
      }
      await fs.rm(path.join(locks, other), { force: true });
    }
    return unlock;
  } finally {
    await fs.rm(link, { force: true });
  }
}

/**
 * Claims a folder for this process: two on one embedded database corrupt it without a word.
 * The lock is a listening socket, which the system closes however the process ends.
 */
export async function lockFolder(folder: string): Promise<Unlock> {
  const realFolder = await fs.realpath(folder);
  return process.platform === 'win32' ? lockWithPipe(realFolder) : lockWithSockets(realFolder);
}
