import type { UnknownAction } from 'redux';
import { churchesApi } from '#src/features/churches/churches-api.ts';
import type { FormPage } from '#src/features/giving/give/form-page.ts';

/** Puts what the form was rendered from into a store, as the device's copy, which is then refreshed. */
export function seedQueries(
  { installation, church }: Pick<FormPage, 'installation'> & Partial<Pick<FormPage, 'church'>>,
  fetchedAt: number,
): UnknownAction {
  const kept = { fetchedAt, stored: true };
  return churchesApi.util.upsertQueryEntries([
    { endpointName: 'installation', arg: undefined, value: { ...kept, value: installation } },
    ...(church
      ? [{ endpointName: 'church', arg: church.code, value: { ...kept, value: church } } as const]
      : []),
  ]);
}
