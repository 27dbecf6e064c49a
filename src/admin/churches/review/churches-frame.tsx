import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { getChurchMapEntry } from '#common/churches/api/churches.ts';
import { TabbedPage } from '#src/staff/section-tabs.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';

export function ChurchesFrame({ children }: { children: ReactNode }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  return (
    <TabbedPage
      title={t('console.menu.churches')}
      tabs={[
        { to: '/admin/churches', label: t('tree.all_churches') },
        can('User:CanView') && { to: '/admin/churches/members', label: t('tree.members') },
        can('Church:CanApprove') && { to: '/admin/churches/bulk', label: t('tree.runs') },
      ]}
    >
      {children}
    </TabbedPage>
  );
}

/** Says that a list shows one church and those under it, and leads to the whole list. */
export function SubtreeFilter({ id, whole }: { id: string; whole: string }): ReactElement {
  const { t } = useTranslation();
  const { data } = useStaffQuery({ call: getChurchMapEntry, params: { id } });
  return (
    <Link
      to={whole}
      className="flex min-h-10 items-center gap-2 rounded-xl bg-accent-wash px-3 font-medium text-accent"
    >
      {t('tree.only_under', { name: data?.name ?? '…' })}
      <X className="size-4 shrink-0" />
      <span className="sr-only">{t('history.clear')}</span>
    </Link>
  );
}
