import type { ReactElement } from 'react';
import { useInstallation } from '#src/lib/use-installation.ts';

export function Brand(): ReactElement {
  return (
    <span className="flex min-w-0 items-center gap-2 text-lg font-bold tracking-tight">
      <img src="/icon.svg" alt="" className="size-7" />
      <span className="truncate">{useInstallation().name}</span>
    </span>
  );
}
