import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Brand, DemoBanner } from './brand.tsx';
import { Screen } from './screen.tsx';

/** No menu: for a screen that stands alone. */
export function FullLayout(): ReactElement {
  return (
    <div className="flex min-h-dvh flex-col">
      <DemoBanner />
      <header className="flex justify-center p-2 sm:p-6">
        <Link to="/" className="flex min-h-12 items-center">
          <Brand />
        </Link>
      </header>
      <Screen className="max-w-md pb-10" />
    </div>
  );
}
