import type { TFunction } from 'i18next';
import { ArrowDown, ArrowUp, Plus, Tags } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  listAdminTypes,
  moveAdminType,
  type AdminOfferingType,
} from '#common/churches/api/admin-offering-types.ts';
import { LANGUAGES, nameIn } from '#common/platform/languages.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { useToast } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { TabbedPage } from '#src/staff/section-tabs.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { TypeDialog } from './type-dialog.tsx';

const ARROWS = [
  ['up', ArrowUp],
  ['down', ArrowDown],
] as const;
const MOST_NAMED = 3;

function MoveButtons({ type }: { type: AdminOfferingType }): ReactElement {
  const { t, i18n } = useTranslation();
  const report = useReportFailure();
  const toast = useToast();
  const name = nameIn(type.names, i18n.language);
  const move = (direction: 'up' | 'down'): void =>
    report(
      runMutation({ call: moveAdminType, params: { id: type._id }, body: { direction } }, (now) =>
        toast(t('setup.moved', { name, ...now })),
      ),
    );
  return (
    <span className="relative z-1 inline-flex gap-1 md:-my-1.5">
      {ARROWS.map(([direction, Icon]) => (
        <button
          key={direction}
          type="button"
          aria-label={t(`setup.move.${direction}`, { name })}
          className="grid size-11 place-items-center rounded-lg border border-line text-soft hover:bg-well hover:text-ink md:size-8"
          onClick={() => move(direction)}
        >
          <Icon className="size-4" />
        </button>
      ))}
    </span>
  );
}

function takenBy(t: TFunction, { every_church, churches }: AdminOfferingType): string {
  if (every_church) return t('books.all_churches');
  const named = churches
    .slice(0, MOST_NAMED)
    .map(({ name, and_under }) => (and_under ? t('setup.with_under', { name }) : name));
  return (
    named.join('; ') + (churches.length > MOST_NAMED ? ` +${churches.length - MOST_NAMED}` : '')
  );
}

export function TypesPage({ madeBy }: { madeBy: 'admins' | 'churches' }): ReactElement {
  const { t, i18n } = useTranslation();
  const can = useCan();
  const [open, setOpen] = useState<AdminOfferingType | 'new'>();
  const title = t('console.menu.offering_types');
  const shared = madeBy === 'admins';
  const mayChange = (type?: AdminOfferingType): boolean => can('OfferingType:CanUpdate', type?._id);
  const nameOf = (type: AdminOfferingType): string => nameIn(type.names, i18n.language);
  const statusOf = (archived: boolean): string => t(archived ? 'church.archived' : 'setup.in_use');
  return (
    <TabbedPage
      title={title}
      tabs={[
        { to: '/admin/offering-types', label: t('setup.shared') },
        { to: '/admin/offering-types/own', label: t('setup.churches_own') },
      ]}
    >
      <p className="max-w-3xl text-sm text-soft">
        {t(shared ? 'setup.types_text' : 'setup.own_types_text')}
      </p>
      <ResourceList
        label={title}
        call={listAdminTypes}
        scope={{ made_by: madeBy }}
        searchLabel={t('history.search')}
        filters={[
          'church',
          {
            name: 'archived',
            label: t('history.status'),
            choices: [false, true].map((each) => ({ value: String(each), label: statusOf(each) })),
          },
        ]}
        actions={
          shared &&
          mayChange() && (
            <Button icon={Plus} onClick={() => setOpen('new')}>
              {t('church.add_type')}
            </Button>
          )
        }
        empty={{ icon: Tags, title: t('setup.no_types'), text: '' }}
        columns={[
          {
            title: t('give.offering_type'),
            card: 'title',
            cell: (type) =>
              mayChange(type) ? (
                <RowButton onClick={() => setOpen(type)}>{nameOf(type)}</RowButton>
              ) : (
                nameOf(type)
              ),
          },
          {
            title: t('setup.other_names'),
            card: 'hidden',
            cell: (type) => (
              <span className="text-soft">
                {[...new Set(LANGUAGES.map((language) => nameIn(type.names, language)))]
                  .filter((name) => name !== nameOf(type))
                  .join(' · ')}
              </span>
            ),
          },
          { title: t('setup.taken_by'), card: 'under', cell: (type) => takenBy(t, type) },
          {
            status: ({ archived }) => (
              <Badge status={archived ? 'archive' : 'active'} label={statusOf(archived)} />
            ),
          },
          shared &&
            mayChange() && {
              title: t('setup.order'),
              figure: true,
              card: 'aside',
              cell: (type) => !type.archived && mayChange(type) && <MoveButtons type={type} />,
            },
        ]}
      />
      {open && (
        <TypeDialog type={open === 'new' ? undefined : open} onClose={() => setOpen(undefined)} />
      )}
    </TabbedPage>
  );
}
