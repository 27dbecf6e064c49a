import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

interface Stream {
  /** Absent for a directory. */
  nfd?: number;
  node: unknown;
}

interface NodeFsInternals {
  stream_ops: { fsync?: (stream: Stream) => number };
  realPath(node: unknown): string;
}

function syncStream(internals: NodeFsInternals, stream: Stream): void {
  if (stream.nfd !== undefined) {
    fs.fsyncSync(stream.nfd);
  } else if (process.platform !== 'win32') {
    const directory = fs.openSync(internals.realPath(stream.node), 'r');
    try {
      fs.fsyncSync(directory);
    } finally {
      fs.closeSync(directory);
    }
  }
}

/**
 * PGlite never asks the disk to keep what it wrote, so a power cut could lose a gift that we had
 * acknowledged. This file system does. It reaches into PGlite's internals, so a test guards it.
 */
export class DurableFs extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: object): void => {
      const internals = (module as { NODEFS: NodeFsInternals }).NODEFS;
      internals.stream_ops.fsync = (stream) => {
        syncStream(internals, stream);
        return 0;
      };
    };
    return {
      emscriptenOpts: { ...emscriptenOpts, preRun: [addFsync, ...(emscriptenOpts.preRun ?? [])] },
    };
  }
}

export const DURABLE_START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  '-c',
  'fsync=on',
  '-c',
  'wal_sync_method=fsync',
];
