import { tmpdir } from 'node:os';
import path from 'node:path';
import { Client } from 'pg';
import { startPostgresIn } from '../../scripts/setup/throw-away-postgres.ts';
import { addRecords, generate } from '../national/generate.ts';
import { scaled } from '../national/size.ts';

const FOLDER = process.env.BENCH_DIR ?? path.join(tmpdir(), 'offertory-data-sets');
/** Raise it when a change to `bench/national` must reach the sets that are already built. A newer schema is migrated to. */
const STAMP = 'national 1';
/** As a production server would have them. Every commit is flushed to the disk. */
const SETTINGS = {
  shared_buffers: '4GB',
  effective_cache_size: '16GB',
  work_mem: '16MB',
  max_wal_size: '8GB',
  random_page_cost: '1.1',
  wal_level: 'minimal',
  max_wal_senders: '0',
};

export interface DataSets {
  /** The address of the data set that is this share of national size. It is built if it is missing or out of date. */
  open(share: number): Promise<string>;
  stop(): void;
}

/** A PostgreSQL whose data outlives the run, since the national data set takes long to build. `BENCH_SERVER_URL` names another. */
export function startDataSets(): DataSets {
  const { BENCH_SERVER_URL: url } = process.env;
  const cluster = url ? { url, stop: () => undefined } : startPostgresIn(FOLDER, SETTINGS);
  return {
    async open(share) {
      const name = `share_${share}`.replace('.', '_');
      const address = `${cluster.url}/${name}`;
      const client = new Client(`${cluster.url}/postgres`);
      await client.connect();
      try {
        const { rows } = await client.query<{ stamp: string | null }>(
          `select shobj_description(oid, 'pg_database') as stamp from pg_database where datname = $1`,
          [name],
        );
        if (rows[0]?.stamp === STAMP) {
          await addRecords(address, scaled(share));
          return address;
        }
        console.log(`Building ${share * 100}% of the national data set in ${FOLDER}`);
        await client.query(`drop database if exists ${name}`);
        await client.query(`create database ${name}`);
        await generate(address, scaled(share));
        await client.query(`comment on database ${name} is '${STAMP}'`);
        await client.query('checkpoint');
        return address;
      } finally {
        await client.end();
      }
    },
    stop: cluster.stop,
  };
}
