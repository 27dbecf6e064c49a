import { Pool, type PoolClient, type PoolConfig } from 'pg';
import { givingRests, givingResumes, pauseForGiving } from '../give-way.ts';

type Connected = Parameters<Pool['connect']>[0];

/** Giving's own connections. While one is in use, other work gives way. */
export class GivingPool extends Pool {
  constructor(config: PoolConfig) {
    super({ ...config, max: 8 });
    this.on('acquire', givingResumes).on('release', givingRests);
  }
}

/** For all other work. A transaction that has begun is not held up, since a gift may be waiting for its locks. */
export class YieldingPool extends Pool {
  constructor(config: PoolConfig) {
    super({ ...config, max: 10 });
  }

  override connect(): Promise<PoolClient>;
  override connect(connected: Connected): void;
  override connect(connected?: Connected): Promise<PoolClient> | void {
    const connecting = super.connect().then(async (client) => {
      await pauseForGiving();
      return client;
    });
    if (!connected) return connecting;
    connecting.then(
      (client) => connected(undefined, client, () => client.release()),
      (error: Error) => connected(error, undefined, () => undefined),
    );
  }
}
