import { ChevronRight, Lock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { inputClass } from '#src/components/text-field.tsx';
import { useSession } from '#src/lib/use-session.ts';
import { useChurch } from './church-scope.tsx';

/** The path from the user's own church down to this one, and a switch to their other churches. */
function Breadcrumbs({ section }: { section: string }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { church } = useChurch();
  const own = [
    ...new Map(
      useSession().user.roles.flatMap((role) =>
        role.church ? [[role.church._id, role.church] as const] : [],
      ),
    ).values(),
  ];
  const line = [...church.ancestors, church];
  const way = line.slice(
    Math.max(
      0,
      line.findIndex(({ _id }) => own.some((each) => each._id === _id)),
    ),
  );
  const pathOf = (id: string): string => `/church${section}?church=${id}`;
  return (
    <div className="-mb-3 flex flex-wrap items-center justify-between gap-2 text-sm font-medium text-soft">
      <nav aria-label={t('church.whereabouts')} className="flex flex-wrap items-center gap-x-1">
        {way.slice(0, -1).map(({ _id, name }) => (
          <Link key={_id} to={pathOf(_id)} className="flex min-h-8 items-center gap-1 text-accent">
            {name}
            <ChevronRight className="size-4" />
          </Link>
        ))}
        <span aria-current="location">{church.name}</span>
      </nav>
      {own.length > 1 && (
        <select
          aria-label={t('give.change_church')}
          value={way[0]?._id}
          onChange={({ target }) => void navigate(pathOf(target.value))}
          className={`${inputClass(false)} w-auto! max-w-full text-ink`}
        >
          {own.map(({ _id, name }) => (
            <option key={_id} value={_id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

interface ChurchPageProps {
  title: string;
  /** What the user must hold at this church. */
  needs?: ChurchFlag;
  children: ReactNode;
}

export function ChurchPage({ title, needs, children }: ChurchPageProps): ReactElement {
  const { t } = useTranslation();
  const { church } = useChurch();
  const section = /^\/church(\/[a-z-]+)?/u.exec(useLocation().pathname)?.[1] ?? '';
  return (
    <Page title={title} heading="own" wide>
      <Breadcrumbs section={section} />
      <h1 className="text-2xl font-bold tracking-tight">{title}</h1>
      {needs === undefined || church.permissions[needs] ? (
        children
      ) : (
        <Notice tone="neutral" icon={Lock}>
          {t('church.not_your_role')}
        </Notice>
      )}
    </Page>
  );
}
