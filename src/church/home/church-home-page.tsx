import { HandHeart, Hash, Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { getChurchProfile } from '#common/api/administration.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { api, cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useFresh } from '#src/lib/use-fresh.ts';
import { useSession } from '#src/lib/use-user.ts';

const { useChurchProfileQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    churchProfile: build.query(
      cached<typeof getChurchProfile, string>(
        (id) => ({ method: 'GET', path: 'church/profile/:id', params: { id } }),
        'session',
      ),
    ),
  }),
});

function ChurchCard({ id }: { id: string }): ReactElement {
  const { t } = useTranslation();
  return (
    <Loaded query={useFresh(useChurchProfileQuery(id, ON_EACH_VISIT))}>
      {({ name, code, members_with_accounts: members }) => (
        <Rows title={name}>
          <Row icon={Hash} label={t('home.church.code')} end={<strong>{code}</strong>} />
          <Row
            icon={Users}
            label={t('home.church.members')}
            end={<strong className="tabular-nums">{members.toLocaleString('en-US')}</strong>}
          />
          <Row
            icon={HandHeart}
            label={t('home.church.link')}
            detail={`${location.origin}/give?church=${code}`}
            to={`/give?church=${code}`}
          />
        </Rows>
      )}
    </Loaded>
  );
}

export default function ChurchHomePage(): ReactElement {
  const { t } = useTranslation();
  const churchIds = new Set(useSession().user.roles.flatMap(({ church }) => church?._id ?? []));
  return (
    <Page title={t('home.church.title')}>
      {[...churchIds].map((id) => (
        <ChurchCard key={id} id={id} />
      ))}
    </Page>
  );
}
