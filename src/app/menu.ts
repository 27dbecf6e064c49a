import type { ParseKeys } from 'i18next';
import { HandHeart, LogIn, ReceiptText, Settings, type LucideIcon } from 'lucide-react';
import { createContext } from 'react';

export interface MenuItem {
  path: string;
  label: ParseKeys;
  icon: LucideIcon;
  counter?: 'open_gifts' | 'unread';
  count?: number;
  search?: string;
  only?: 'wide' | 'phone';
  /** On a wide screen, it begins a group of this name. */
  heading?: ParseKeys;
}

export const GIVE: MenuItem = { path: '/give', label: 'give.title', icon: HandHeart };

/** A guest's, unless the guards supply a signed-in user's. */
export const Menu = createContext<MenuItem[]>([
  GIVE,
  { path: '/gifts', label: 'gift.list.title', icon: ReceiptText, counter: 'open_gifts' },
  { path: '/auth/login', label: 'shell.sign_in', icon: LogIn },
  { path: '/settings', label: 'settings.title', icon: Settings },
]);
