import { getRegistrationSettings } from '#common/identity/api/auth.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';

export type RegistrationSettings = CallOutput<typeof getRegistrationSettings>;

const { useRegistrationSettingsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    registrationSettings: build.query(cached(() => ({ call: getRegistrationSettings }))),
  }),
});

export function useRegistrationSettings(): QueryState<RegistrationSettings> {
  return useQueryState(useRegistrationSettingsQuery(undefined, ON_EACH_VISIT));
}
