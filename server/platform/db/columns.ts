import {
  bigint,
  customType,
  timestamp,
  type PgBigInt53BuilderInitial,
  type PgTimestampBuilderInitial,
} from 'drizzle-orm/pg-core';

/** An amount in minor units. */
export function money(): PgBigInt53BuilderInitial<''> {
  return bigint({ mode: 'number' });
}

export const bytes = customType<{ data: Uint8Array }>({ dataType: () => 'bytea' });

export function instant(): PgTimestampBuilderInitial<''> {
  return timestamp({ withTimezone: true, precision: 3 });
}
