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

/** It is taken to be on until the settings say otherwise, so that the page does not wait for them. */
export function offersCodes(settings: RegistrationSettings | undefined): boolean {
  const { security_settings: security, channels = ['sms'] } = settings ?? {};
  return (security?.allow_code_sign_in ?? true) && channels.includes('sms');
}
