import { createContext, use, type ReactElement } from 'react';
import { Outlet, useSearchParams } from 'react-router-dom';
import type { ChurchProfile, getOwnChurch } from '#common/api/church-profile.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { useKept } from '#src/staff/use-ask.ts';

const Scope = createContext<ChurchProfile | null>(null);

export interface InChurch {
  church: ChurchProfile;
  /** Names the church in a call. */
  at: { church_id: string };
  /** The address of another of this church's screens. */
  pathTo: (path: string, query?: Record<string, string>) => string;
}

export function useChurch(): InChurch {
  const church = use(Scope);
  const chosen = useSearchParams()[0].get('church');
  if (!church) throw new Error('This screen needs a church');
  const pathTo: InChurch['pathTo'] = (path, query) =>
    `/church${path}?${new URLSearchParams({ ...(chosen && { church: chosen }), ...query }).toString()}`.replace(
      /\?$/u,
      '',
    );
  return { church, at: { church_id: church._id }, pathTo };
}

/** The church that the address names, which may lie under the user's own. Else their own. */
export function ChurchScope(): ReactElement {
  const church_id = useSearchParams()[0].get('church') ?? undefined;
  const query = useKept<typeof getOwnChurch>({
    method: 'GET',
    path: 'church/profile',
    query: { church_id },
  });
  return (
    <Loaded query={{ ...query, staleSince: undefined }}>
      {(church) => (
        <Scope value={church}>
          <Outlet key={church._id} />
        </Scope>
      )}
    </Loaded>
  );
}
