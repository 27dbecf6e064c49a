import type { CallOutput } from '#common/platform/api/call.ts';
import type { getInstallation } from '#common/platform/api/installation.ts';
import { api } from './api.ts';
import { useQueryState } from './use-query-state.ts';

export const UNTIL_KNOWN = { name: 'Offertory', demo: false, sandbox_url: null };

export function useInstallation(): CallOutput<typeof getInstallation> {
  return useQueryState(api.useInstallationQuery()).data ?? UNTIL_KNOWN;
}
