import {
  CalendarDays,
  CalendarSync,
  ChartColumn,
  Church,
  Ellipsis,
  FileClock,
  Flag,
  Hotel,
  KeyRound,
  Landmark,
  LayoutDashboard,
  LifeBuoy,
  MessageSquareText,
  Network,
  Newspaper,
  Plug,
  ReceiptText,
  ScrollText,
  Settings,
  ShieldUser,
  Tags,
  Users,
  UsersRound,
} from 'lucide-react';
import type { MenuItem } from '#src/lib/menu-item.ts';

const TABS = new Set(['/admin', '/admin/churches']);

const SECTIONS: MenuItem[] = [
  { path: '/admin', label: 'console.menu.home', icon: LayoutDashboard },
  {
    path: '/admin/churches',
    label: 'console.menu.churches',
    icon: Church,
    heading: 'console.group.churches',
    counter: 'pending',
  },
  { path: '/admin/church-map', label: 'console.menu.church_map', icon: Network },
  { path: '/admin/offering-types', label: 'console.menu.offering_types', icon: Tags },
  {
    path: '/admin/transactions',
    label: 'console.menu.transactions',
    icon: ReceiptText,
    heading: 'console.group.money',
  },
  { path: '/admin/reports', label: 'console.menu.reports', icon: ChartColumn },
  {
    path: '/admin/settlements',
    label: 'console.menu.settlements',
    icon: Landmark,
    counter: 'disburse',
  },
  { path: '/admin/recurring', label: 'console.menu.recurring', icon: CalendarSync },
  { path: '/admin/flagged', label: 'console.menu.flagged', icon: Flag },
  { path: '/admin/events', label: 'events.title', icon: CalendarDays, heading: 'events.title' },
  { path: '/admin/centers', label: 'console.menu.centers', icon: Hotel },
  {
    path: '/admin/users',
    label: 'console.menu.users',
    icon: Users,
    heading: 'console.group.people',
  },
  { path: '/admin/groups', label: 'console.menu.groups', icon: UsersRound },
  { path: '/admin/admins', label: 'console.menu.admins', icon: ShieldUser },
  { path: '/admin/permissions', label: 'console.menu.permissions', icon: KeyRound },
  {
    path: '/admin/support',
    label: 'console.menu.support',
    icon: LifeBuoy,
    heading: 'console.group.reach',
  },
  { path: '/admin/content', label: 'console.menu.content', icon: Newspaper },
  { path: '/admin/messages', label: 'console.menu.messages', icon: MessageSquareText },
  {
    path: '/admin/logs',
    label: 'console.menu.logs',
    icon: ScrollText,
    heading: 'console.group.system',
  },
  { path: '/admin/audit', label: 'console.menu.audit', icon: FileClock },
  { path: '/admin/api-keys', label: 'console.menu.api_keys', icon: Plug },
  { path: '/admin/settings', label: 'console.menu.settings', icon: Settings },
];

export const CONSOLE_MENU: MenuItem[] = [
  ...SECTIONS.map((item): MenuItem => (TABS.has(item.path) ? item : { ...item, only: 'wide' })),
  { path: '/admin/more', label: 'home.church.menu.more', icon: Ellipsis, only: 'phone' },
];
