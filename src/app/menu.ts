import type { ParseKeys } from 'i18next';
import { HandHeart, ReceiptText, Settings, type LucideIcon } from 'lucide-react';

export interface MenuItem {
  path: string;
  label: ParseKeys;
  icon: LucideIcon;
  counter?: 'open_gifts';
}

export const MENU: MenuItem[] = [
  { path: '/give', label: 'give.title', icon: HandHeart },
  { path: '/gifts', label: 'gift.list.title', icon: ReceiptText, counter: 'open_gifts' },
  { path: '/settings', label: 'settings.title', icon: Settings },
];
