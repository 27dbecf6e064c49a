import type { NotNull } from 'drizzle-orm';
import {
  bigint,
  customType,
  timestamp,
  uuid,
  type PgBigInt53BuilderInitial,
  type PgColumn,
  type PgTimestampBuilderInitial,
  type PgUUIDBuilderInitial,
  type ReferenceConfig,
} from 'drizzle-orm/pg-core';

/** An amount in minor units. */
export function money(): PgBigInt53BuilderInitial<''> {
  return bigint({ mode: 'number' });
}

export const bytes = customType<{ data: Uint8Array }>({ dataType: () => 'bytea' });

export function instant(): PgTimestampBuilderInitial<''> {
  return timestamp({ withTimezone: true, precision: 3 });
}

/** A foreign key that every row has. */
export function requiredRef(
  target: () => PgColumn,
  actions?: ReferenceConfig['actions'],
): NotNull<PgUUIDBuilderInitial<''>> {
  return uuid().notNull().references(target, actions);
}

type AncestorColumns = Record<'districtId' | 'areaId' | 'hqId', PgUUIDBuilderInitial<''>>;

/** The churches above a row's own, copied into it so that an index can find a whole branch. */
export function ancestorColumns(): AncestorColumns {
  return { districtId: uuid(), areaId: uuid(), hqId: uuid() };
}
