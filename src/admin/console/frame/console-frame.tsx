import { Search } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { getCounters } from '#common/console/api/admin-home.ts';
import type { MenuItem } from '#src/lib/menu-item.ts';
import { CONSOLE_MENU } from './console-menu.ts';
import { SearchDialog } from './search-dialog.tsx';
import { useConsoleFigures } from './use-console-figures.ts';

export { loadAdminTexts as loadTexts } from '#src/admin/load-admin-texts.ts';

interface ConsoleFrameProps {
  /** False while a gate holds the admin back. */
  open: boolean;
  mayOpen: (path: string) => boolean;
  children: (sections: MenuItem[]) => ReactElement;
}

function asksToSearch({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (document.querySelector('dialog[open]')) return false;
  if (ctrlKey || metaKey) return key === 'k';
  return key === '/' && !(target instanceof Element && target.matches('input, textarea, select'));
}

/** What an admin has on every screen: the console's menu with its counters, and the search. */
export default function ConsoleFrame({ open, mayOpen, children }: ConsoleFrameProps): ReactElement {
  const [searching, setSearching] = useState(false);
  const { data: counts } = useConsoleFigures(open ? { call: getCounters } : null);

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!open || !asksToSearch(event)) return;
      event.preventDefault();
      setSearching(true);
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [open]);

  const search: MenuItem = {
    path: '/admin',
    label: 'console.search.title',
    icon: Search,
    onSelect: () => setSearching(true),
  };
  const sections = CONSOLE_MENU.map((item): MenuItem =>
    item.counter === 'pending' || item.counter === 'disburse'
      ? { ...item, count: counts?.[item.counter], counted: `console.counted.${item.counter}` }
      : item,
  );
  return (
    <>
      {children(sections.toSpliced(1, 0, search))}
      {searching && open && (
        <SearchDialog
          sections={CONSOLE_MENU.filter(({ path, only }) => only !== 'phone' && mayOpen(path))}
          onClose={() => setSearching(false)}
        />
      )}
    </>
  );
}
