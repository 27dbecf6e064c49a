import type { CallOutput } from '#common/api/call.ts';
import type { getInstallation } from '#common/api/installation.ts';
import { api } from './api.ts';
import { useFresh } from './use-fresh.ts';

const UNTIL_KNOWN = { name: 'Offertory', demo: false, sandbox_url: null };

export function useInstallation(): CallOutput<typeof getInstallation> {
  return useFresh(api.useInstallationQuery()).data ?? UNTIL_KNOWN;
}
