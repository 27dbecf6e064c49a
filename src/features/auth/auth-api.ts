import type { getRegistrationSettings } from '#common/api/auth.ts';
import type { CallOutput } from '#common/api/call.ts';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useFresh, type Fresh } from '#src/lib/use-fresh.ts';

export type RegistrationSettings = CallOutput<typeof getRegistrationSettings>;

const { useRegistrationSettingsQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    registrationSettings: build.query(
      cached<typeof getRegistrationSettings, void>(() => ({
        method: 'GET',
        path: 'auth/registration/settings',
      })),
    ),
  }),
});

export function useRegistrationSettings(): Fresh<RegistrationSettings> {
  return useFresh(useRegistrationSettingsQuery(undefined, ON_EACH_VISIT));
}
