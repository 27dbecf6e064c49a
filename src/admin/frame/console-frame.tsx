import type { ReactElement } from 'react';
import type { MenuItem } from '#src/lib/menu-item.ts';
import { CONSOLE_MENU } from './console-menu.ts';

export { loadAdminTexts as loadTexts } from '../load-admin-texts.ts';

interface ConsoleFrameProps {
  /** False while a gate holds the admin back. */
  open: boolean;
  children: (sections: MenuItem[]) => ReactElement;
}

export default function ConsoleFrame({ children }: ConsoleFrameProps): ReactElement {
  return children(CONSOLE_MENU);
}
