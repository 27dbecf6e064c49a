import { ArrowDown, ArrowUp, Newspaper, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { listContent, moveContent, type ContentItem } from '#common/console/api/content.ts';
import { CONTENT_KINDS, type ContentKind } from '#common/messaging/outreach.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { Badge } from '#src/components/badge.tsx';
import { ButtonLink } from '#src/components/button.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { languageName } from '#src/staff/format.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { TabbedPage } from '#src/staff/section-tabs.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { formOfKind, SCREENS, forKind } from './kinds.ts';

export function titleOf({ texts }: ContentItem): string {
  return (texts[currentLanguage()] ?? texts.en).title;
}

export function ContentBadge({ status }: Pick<ContentItem, 'status'>): ReactElement {
  const { t } = useTranslation();
  return (
    <Badge
      status={status === 'published' ? 'active' : status}
      label={t(`outreach.content.status.${status}`)}
    />
  );
}

function MoveButtons({ item }: { item: ContentItem }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const move = (direction: 'up' | 'down'): void =>
    report(
      runMutation({
        call: forKind(item.kind, moveContent),
        params: { id: item._id },
        body: { direction },
      }),
    );
  return (
    <span className="relative inline-flex align-middle">
      {(['up', 'down'] as const).map((direction) => (
        <button
          key={direction}
          type="button"
          aria-label={t(`outreach.content.move.${direction}`, { name: titleOf(item) })}
          className="grid size-11 place-items-center rounded-lg text-soft hover:bg-line md:-my-1.5 md:size-8"
          onClick={() => move(direction)}
        >
          {direction === 'up' ? <ArrowUp className="size-4" /> : <ArrowDown className="size-4" />}
        </button>
      ))}
    </span>
  );
}

export function ContentListPage({ kind }: { kind: ContentKind }): ReactElement {
  const { t } = useTranslation();
  const mayChange = useCan()('Content:CanUpdate');
  const [address] = useSearchParams();
  // In a narrowed list a row's neighbour may be out of sight.
  const narrowed = address.has('q') || address.has('status');
  return (
    <TabbedPage
      title={t('console.menu.content')}
      tabs={CONTENT_KINDS.map((each) => ({
        to: SCREENS[each],
        label: t(`outreach.content.list.${each}`),
      }))}
    >
      <ResourceList
        label={t(`outreach.content.list.${kind}`)}
        call={forKind(kind, listContent)}
        searchLabel={t('history.search')}
        filters={[
          statusFilter(t, ['draft', 'published'], (value) => t(`outreach.content.status.${value}`)),
        ]}
        actions={
          mayChange && (
            <ButtonLink to={`${SCREENS[kind]}/new`} icon={Plus}>
              {t(`outreach.content.add.${kind}`)}
            </ButtonLink>
          )
        }
        empty={{
          icon: Newspaper,
          title: t('content.empty'),
          text: t('outreach.content.empty_text'),
        }}
        columns={[
          {
            title: t(`outreach.content.title.${formOfKind(kind)}`),
            card: 'title',
            cell: (item) => <RowLink to={`${SCREENS[kind]}/${item._id}`}>{titleOf(item)}</RowLink>,
          },
          {
            title: t('outreach.content.languages'),
            card: 'under',
            cell: ({ texts }) =>
              LANGUAGES.filter((each) => texts[each])
                .map(languageName)
                .join(', '),
          },
          {
            title: t('outreach.changed_at'),
            card: 'hidden',
            cell: (item) => formatTime(item.updated_at),
          },
          { status: ({ status }) => <ContentBadge status={status} /> },
          mayChange &&
            !narrowed && {
              title: t('outreach.content.order'),
              figure: true,
              card: 'aside',
              cell: (item) => <MoveButtons item={item} />,
            },
        ]}
      />
    </TabbedPage>
  );
}
