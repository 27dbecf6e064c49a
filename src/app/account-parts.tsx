import { useState, type ComponentType, type ReactElement } from 'react';
import { loadMoreTexts } from '#src/lib/i18n.ts';
import { lazyScreen } from '#src/lib/lazy-screen.ts';
import { loadAccountWork } from '#src/offline/session.ts';
import href from '#src/more.css?url';

// All that has to do with accounts, guards included, stays off a guest's path to the give form.

type Parts = Record<'Guarded' | 'AccountRoutes', ComponentType>;

let styles: Promise<unknown> | undefined;
let loaded: Parts | undefined;

/** The page carries only the styles of a guest's screens. */
function loadMoreStyles(): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }),
    );
  });
}

export async function loadAccountParts(): Promise<Parts> {
  styles ??= loadMoreStyles();
  [loaded] = await Promise.all([
    import('./account-routes.tsx'),
    loadMoreTexts(),
    styles,
    loadAccountWork(),
  ]);
  return loaded;
}

/** React holds back for 300 ms whatever has suspended, so a part that is loaded must not. */
function accountPart(name: keyof Parts): ComponentType {
  const Lazy = lazyScreen(async () => ({ default: (await loadAccountParts())[name] }));
  return function AccountPart(): ReactElement {
    const [Part] = useState(() => loaded?.[name] ?? Lazy);
    return <Part />;
  };
}

export const Guarded = accountPart('Guarded');
export const AccountRoutes = accountPart('AccountRoutes');
