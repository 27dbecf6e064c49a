// The thread that hashes passwords. It is plain JavaScript, so that it starts alike from the source and from the build.
import { parentPort } from 'node:worker_threads';
import { hashSync, verifySync } from '@node-rs/argon2';
import { lowerOwnPriority } from '../../platform/lower-priority.js';

/** @param {import('./passwords.ts').Hashing & { id: number }} question */
function reply({ id, password, against, costs }) {
  try {
    const answer =
      against === undefined ? hashSync(password, costs) : verifySync(against, password);
    parentPort?.postMessage({ id, answer }, []);
  } catch (error) {
    parentPort?.postMessage({ id, error }, []);
  }
}

lowerOwnPriority();
parentPort?.on('message', reply);
