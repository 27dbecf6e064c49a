import { Hotel, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import { getCenter, listCenters, removeCenter } from '#common/events/api/event-centers.ts';
import { Button } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { RowLink } from '#src/staff/data-table.tsx';
import { formatCount, joinDetails } from '#src/staff/format.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { CenterDialog } from './center-dialogs.tsx';
import { BlockList } from './center-lists.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

export function CentersPage(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const [adding, setAdding] = useState(false);
  const title = t('console.menu.centers');
  return (
    <Page title={title} wide>
      <ResourceList
        label={title}
        call={listCenters}
        searchLabel={t('history.search')}
        defaultSort="name"
        exportable
        actions={
          can('EventCenter:CanUpdate') && (
            <Button icon={Plus} onClick={() => setAdding(true)}>
              {t('planning.add_center')}
            </Button>
          )
        }
        empty={{
          icon: Hotel,
          title: t('planning.no_centers'),
          text: t('planning.no_centers_text'),
        }}
        columns={[
          {
            title: t('outreach.name'),
            sort: 'name',
            card: 'title',
            cell: ({ _id, name }) => <RowLink to={`/admin/centers/${_id}`}>{name}</RowLink>,
          },
          { title: t('planning.address'), card: 'under', cell: (row) => row.address },
          { title: t('planning.blocks'), count: (row) => row.block_count },
          { title: t('planning.rooms'), count: (row) => row.room_count },
          { title: t('planning.beds'), count: (row) => row.bed_count },
        ]}
      />
      {adding && <CenterDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

export function CenterPage({ List }: { List: typeof BlockList }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const navigate = useNavigate();
  const { id = '' } = useParams();
  const query = useStaffQuery({ call: getCenter, params: { id } });
  const [open, setOpen] = useState<'edit' | 'remove'>();
  const close = (): void => setOpen(undefined);
  return (
    <RecordPage
      query={query}
      titleOf={(center) => center.name}
      up={{ to: '/admin/centers', label: t('console.menu.centers') }}
    >
      {(center) => (
        <>
          <div className="-mt-3 flex flex-wrap items-center gap-2">
            <p className="grow text-soft">
              {joinDetails(
                center.address,
                center.phone,
                `${t('planning.beds')}: ${formatCount(center.bed_count)}`,
              )}
            </p>
            {can('EventCenter:CanUpdate', id) && (
              <>
                <Button icon={Pencil} className="text-sm" onClick={() => setOpen('edit')}>
                  {t('planning.edit_center')}
                </Button>
                <Button
                  look="danger"
                  icon={Trash2}
                  className="text-sm"
                  onClick={() => setOpen('remove')}
                >
                  {t('outreach.remove')}
                </Button>
              </>
            )}
          </div>
          <SectionTabs
            label={center.name}
            tabs={[
              { to: `/admin/centers/${id}`, label: t('planning.blocks') },
              { to: `/admin/centers/${id}/rooms`, label: t('planning.rooms') },
            ]}
          />
          <List center={center} />
          {open === 'edit' && <CenterDialog center={center} onClose={close} />}
          {open === 'remove' && (
            <RemoveDialog
              call={removeCenter}
              thing={center}
              text={t('planning.rooms_go_too', { total: formatCount(center.room_count) })}
              onRemoved={() => navigate('/admin/centers')}
              onClose={close}
            />
          )}
        </>
      )}
    </RecordPage>
  );
}
