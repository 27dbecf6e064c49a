import { useState, type ComponentType, type ReactElement } from 'react';
import { loadMoreTexts } from '#src/lib/i18n.ts';
import { lazyScreen } from '#src/lib/lazy-screen.ts';
import { loadAccountWork } from '#src/offline/session.ts';

// All that has to do with accounts, guards included, stays off a guest's path to the give form.

type PartName = 'Guarded' | 'AccountRoutes';
type Parts = Record<PartName, ComponentType> & { endLapsedSession: () => Promise<void> };

let loaded: Parts | undefined;

export async function loadAccountParts(): Promise<Parts> {
  [loaded] = await Promise.all([
    import('./account-routes.tsx'),
    loadMoreTexts(),
    loadAccountWork(),
  ]);
  return loaded;
}

/** React holds back for 300 ms whatever has suspended, so a part that is loaded must not. */
function accountPart(name: PartName): ComponentType {
  const Lazy = lazyScreen(async () => ({ default: (await loadAccountParts())[name] }));
  return function AccountPart(): ReactElement {
    const [Part] = useState(() => loaded?.[name] ?? Lazy);
    return <Part />;
  };
}

export const Guarded = accountPart('Guarded');
export const AccountRoutes = accountPart('AccountRoutes');
