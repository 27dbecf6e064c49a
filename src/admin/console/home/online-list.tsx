import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { listOnline } from '#common/console/api/admin-home.ts';
import { useConsoleFigures } from '#src/admin/console/frame/use-console-figures.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { formatCount } from '#src/staff/format.ts';
import { Panel } from '#src/staff/panel.tsx';

export function OnlineList(): ReactElement {
  const { t } = useTranslation();
  const query = useConsoleFigures({ call: listOnline });
  return (
    <Panel title={t('console.online')}>
      <Loaded query={query}>
        {({ total, data }) => (
          <>
            <p className="-mt-2 text-sm text-soft">
              {t('console.online_count', { total: formatCount(total) })}
            </p>
            <ul className="flex flex-col gap-1.5 text-sm">
              {data.map(({ _id, name, is_admin: isAdmin, church_name: church }) => (
                <li key={_id} className="flex min-h-6 items-center gap-2">
                  <span className="size-2 shrink-0 rounded-full bg-accent" />
                  {isAdmin ? (
                    <span className="grow font-medium">{name}</span>
                  ) : (
                    <Link
                      to={`/admin/users/${_id}`}
                      className="grow py-0.5 font-medium hover:underline"
                    >
                      {name}
                    </Link>
                  )}
                  <span className="truncate text-soft">
                    {isAdmin ? t('console.search.kind.admin') : church}
                  </span>
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
