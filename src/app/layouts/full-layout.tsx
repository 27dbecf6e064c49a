import type { ReactElement } from 'react';
import { Brand } from '#src/components/brand.tsx';
import { DemoBanner } from './demo-banner.tsx';
import { Screen } from './screen.tsx';

/** No menu: for a screen that stands alone. */
export function FullLayout(): ReactElement {
  return (
    <div className="flex min-h-dvh flex-col">
      <DemoBanner />
      <header className="flex justify-center p-6">
        <Brand />
      </header>
      <Screen className="my-auto max-w-sm pb-24" />
    </div>
  );
}
