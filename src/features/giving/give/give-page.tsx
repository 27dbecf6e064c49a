import { Church } from 'lucide-react';
import { use, useEffect, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router-dom';
import { buttonClass, ButtonLink } from '#src/components/button.tsx';
import { DataAge } from '#src/components/data-age.tsx';
import { Hero } from '#src/components/hero.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { ChurchLabel } from '#src/features/churches/church-label.tsx';
import { churchesApi } from '#src/features/churches/churches-api.ts';
import { loadPaymentScreens } from '#src/features/giving/gifts/load-payment-screens.ts';
import { whenIdle } from '#src/lib/activity.ts';
import { failureText } from '#src/lib/failure-text.ts';
import { useQueryState } from '#src/lib/use-query-state.ts';
import { MemberPartsContext } from '../gifts/member-parts.ts';
import { OpenGifts } from '../gifts/open-gifts.tsx';
import { churchCodeFor, saveGivingDefaults } from './gift-draft.ts';
import { GuestGiveForm } from './give-form.tsx';

function NoSuchChurch({ text }: { text: string }): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      <Hero icon={Church} tone="waiting" title={t('give.cannot_give')} text={text} />
      <ButtonLink to="/give/find" look="main">
        {t('churches.title')}
      </ButtonLink>
    </>
  );
}

function GiveToChurch({ code }: { code: string }): ReactElement {
  const { t } = useTranslation();
  const {
    data: church,
    failure,
    staleSince,
    retry,
  } = useQueryState(churchesApi.useChurchQuery(code));
  const found = church !== undefined;
  const { GiveForm = GuestGiveForm } = use(MemberPartsContext);
  useEffect(() => {
    // Under the name that it is cached by, so that the installed app opens on it with no network.
    if (found) saveGivingDefaults({ churchCode: code });
    if (found)
      whenIdle()
        .then(loadPaymentScreens)
        .catch(() => undefined);
  }, [found, code]);

  if (failure?.kind === 'refused') {
    const named =
      failure.code === 'invalid_request'
        ? { ...failure, code: 'church_not_found' as const }
        : failure;
    return <NoSuchChurch text={failureText(t, named)} />;
  }
  if (failure) return <LoadFailure failure={failure} onRetry={retry} />;
  if (!church) return <Skeleton />;
  if (church.offering_types.length === 0)
    return <NoSuchChurch text={t('errors.church_not_approved')} />;
  return (
    <>
      <div className="flex items-center gap-1">
        <ChurchLabel church={church}>
          <DataAge since={staleSince} />
        </ChurchLabel>
        <Link
          to="/give/find"
          aria-label={t('give.change_church')}
          className={`${buttonClass('quiet')} -mr-3 text-sm`}
        >
          {t('give.change')}
        </Link>
      </div>
      <GiveForm key={church._id} church={church} />
    </>
  );
}

export function GivePage({ withoutChurch }: { withoutChurch: ReactElement }): ReactElement {
  const { t } = useTranslation();
  const code = churchCodeFor(useSearchParams()[0]);
  if (code === '') return withoutChurch;
  return (
    <Page title={t('give.title')} heading="wide_only">
      <OpenGifts />
      <GiveToChurch code={code} />
    </Page>
  );
}
