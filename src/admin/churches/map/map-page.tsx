import { MousePointerClick, Network, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getMapEntry, listMapNodes } from '#common/churches/api/church-map.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { Button } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { ChurchPanel } from './church-panel.tsx';
import { ChurchTree } from './church-tree.tsx';
import { FoundChurches } from './found-churches.tsx';
import { AddChurchDialog } from './map-dialogs.tsx';

export function MapTabs(): ReactElement | null {
  const { t } = useTranslation();
  if (!useCan()('Church:CanCreate')) return null;
  return (
    <SectionTabs
      label={t('console.menu.church_map')}
      tabs={[
        { to: '/admin/church-map', label: t('tree.tree') },
        { to: '/admin/church-map/import', label: t('tree.import') },
      ]}
    />
  );
}

const MOST_FOUND = 30;

export function MapPage(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const [{ q, church: selected }, setAddress] = useUrlState({ q: '', church: '' });
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [adding, setAdding] = useState(false);
  const top = useStaffQuery({
    call: listMapNodes,
    query: { parent_id: undefined, page: 1, limit: MAX_PAGE_SIZE },
  });
  const entry = useStaffQuery(selected ? { call: getMapEntry, params: { id: selected } } : null);

  // The line above a church opens when it is chosen, added or moved.
  const line = entry.data ? [...entry.data.ancestors.map(({ _id }) => _id), selected] : [];
  const [revealed, setRevealed] = useState('');
  if (line.length > 0 && line.join() !== revealed) {
    setRevealed(line.join());
    setToggled({ ...toggled, ...Object.fromEntries(line.slice(0, -1).map((id) => [id, true])) });
  }
  const headquarters =
    top.data?.data.filter(({ level }) => level === 'hq').map(({ _id }) => _id) ?? [];
  const open = new Set(
    [...headquarters, ...Object.keys(toggled)].filter((id) => toggled[id] ?? true),
  );
  const select = (church: string): void => setAddress({ church, q: '' });

  return (
    <Page title={t('console.menu.church_map')} wide>
      <MapTabs />
      <div className="flex gap-2">
        <SearchField
          label={t('churches.search')}
          value={q}
          onChange={(typed) => setAddress({ q: typed })}
        />
        {can('Church:CanCreate') && (
          <Button icon={Plus} className="shrink-0 rounded-xl!" onClick={() => setAdding(true)}>
            <span className="max-md:sr-only">{t('tree.add_top')}</span>
          </Button>
        )}
      </div>
      <Loaded query={top}>
        {({ total }) =>
          total === 0 ? (
            <Hero icon={Network} title={t('approval.none')} text={t('tree.empty_text')} />
          ) : (
            <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
              <div className="flex min-w-0 flex-col gap-2">
                {q.trim() ? (
                  <FoundChurches q={q} limit={MOST_FOUND} onPick={({ _id }) => select(_id)} />
                ) : (
                  <ChurchTree
                    open={open}
                    selected={selected}
                    onSelect={select}
                    onToggle={(id) => setToggled({ ...toggled, [id]: !open.has(id) })}
                  />
                )}
              </div>
              {selected ? (
                <div className="flex min-w-0 flex-col gap-2">
                  <Loaded query={entry}>
                    {(church) => <ChurchPanel key={church._id} church={church} onSelect={select} />}
                  </Loaded>
                </div>
              ) : (
                <div className="max-lg:hidden">
                  <Notice tone="neutral" icon={MousePointerClick}>
                    {t('tree.choose_one')}
                  </Notice>
                </div>
              )}
            </div>
          )
        }
      </Loaded>
      {adding && <AddChurchDialog onAdded={select} onClose={() => setAdding(false)} />}
    </Page>
  );
}
