import { HandHeart, LogIn, ReceiptText, Settings } from 'lucide-react';
import { createContext } from 'react';
import type { MenuItem } from '#src/lib/menu-item.ts';

export const GIVE: MenuItem = {
  path: '/give',
  label: 'give.title',
  icon: HandHeart,
  counted: 'gift.list.on_their_way',
};

/** A guest's, unless the guards supply a signed-in user's. */
export const Menu = createContext<MenuItem[]>([
  GIVE,
  {
    path: '/gifts',
    label: 'gift.list.title',
    icon: ReceiptText,
    counter: 'open_gifts',
    counted: 'gift.list.on_their_way',
  },
  { path: '/auth/login', label: 'shell.sign_in', icon: LogIn },
  { path: '/settings', label: 'settings.title', icon: Settings },
]);
