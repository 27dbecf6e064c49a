import { cpus, totalmem } from 'node:os';
export function verdict(met: boolean): string {
  return met ? 'met' : 'MISSED';
}

export function machine(): string {
  return `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node.js ${process.versions.node}`;
}
