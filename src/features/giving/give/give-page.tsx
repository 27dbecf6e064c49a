import { Church } from 'lucide-react';
import { use, useEffect, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { ButtonLink } from '#src/components/button.tsx';
import { DataAge } from '#src/components/data-age.tsx';
import { Hero } from '#src/components/hero.tsx';
import { LoadFailure } from '#src/components/load-failure.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { churchesApi } from '#src/features/churches/churches-api.ts';
import { loadPaymentScreens } from '#src/features/giving/gifts/load-payment-screens.ts';
import { whenIdle } from '#src/lib/activity.ts';
import { failureText } from '#src/lib/failure-text.ts';
import { useQueryState } from '#src/lib/use-query-state.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { MemberPartsContext } from '../gifts/member-parts.ts';
import { OpenGifts } from '../gifts/open-gifts.tsx';
import { ChurchHeading } from './church-heading.tsx';
import { churchCodeFor, visitChurch } from './gift-draft.ts';
import { GuestGiveForm } from './give-form.tsx';
import { useKeptForm } from './keep-form.ts';

const NO_TYPES: Failure = { kind: 'refused', code: 'church_not_approved' };

function WithoutForm({
  failure,
  onRetry,
}: {
  failure: Failure | undefined;
  onRetry: () => void;
}): ReactElement {
  const { t } = useTranslation();
  if (!failure) return <Skeleton />;
  if (failure.kind !== 'refused') return <LoadFailure failure={failure} onRetry={onRetry} />;
  const code = failure.code === 'invalid_request' ? 'church_not_found' : failure.code;
  const text = failureText(t, { ...failure, code });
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
  const {
    data: church,
    failure,
    staleSince,
    confirmed,
    retry,
  } = useQueryState(churchesApi.useChurchQuery(code));
  const found = church !== undefined;
  const { GiveForm = GuestGiveForm } = use(MemberPartsContext);
  useEffect(() => {
    // Under the name that it is cached by, so that the installed app opens on it with no network.
    if (found) visitChurch(code);
    if (found)
      whenIdle()
        .then(loadPaymentScreens)
        .catch(() => undefined);
  }, [found, code]);
  useKeptForm(code, confirmed ? church : undefined, failure?.kind === 'refused');

  if (!church?.offering_types.length) {
    return (
      <>
        <OpenGifts />
        <WithoutForm failure={church ? NO_TYPES : failure} onRetry={retry} />
      </>
    );
  }
  return (
    <>
      <ChurchHeading church={church}>
        <DataAge since={staleSince} />
      </ChurchHeading>
      <OpenGifts />
      <GiveForm
        key={[church, ...church.offering_types].map(({ _id }) => _id).join()}
        church={church}
      />
    </>
  );
}

export function GivePage({ withoutChurch }: { withoutChurch: ReactElement }): ReactElement {
  const { t } = useTranslation();
  const code = churchCodeFor(useSearchParams()[0]);
  if (code === '') return withoutChurch;
  return (
    <Page title={t('give.title')} heading="wide_only">
      <GiveToChurch code={code} />
    </Page>
  );
}
