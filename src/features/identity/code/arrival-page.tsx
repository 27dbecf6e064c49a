import { BadgeCheck, UserRound } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router-dom';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import type { User } from '#common/identity/api/user.ts';
import { getOwnLink, type OwnLink } from '#common/members/api/roll-ties.ts';
import { Button } from '#src/components/button.tsx';
import { Form } from '#src/components/form.tsx';
import { HeroPage } from '#src/components/hero-page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { RollLinkForm } from '#src/features/members/roll-link-form.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { request } from '#src/offline/request.ts';
import { saveProfile } from '../account/save-profile.ts';
import { signOut } from '../auth/sign-out.ts';
import { claimOwnGifts } from './claim-own-gifts.ts';
import { NameField } from './name-field.tsx';
import { useGiftReference } from './receipt-gift.ts';

function AskWhoTheyAre({ user }: { user: User }): ReactElement {
  const hasChurch = user.church !== null;
  const { t } = useTranslation();
  const form = useForm<{ name: string; church_id: PublicChurch | null }>(
    { name: user.name, church_id: null },
    {
      check: ({ name, church_id }) => ({
        name: requiredProblem(t, name),
        church_id: !hasChurch && !church_id && t('auth.choose_assembly'),
      }),
      send: ({ name, church_id }) => saveProfile({ name, church_id: church_id?._id }),
    },
  );
  return (
    <HeroPage icon={UserRound} title={t('auth.code.welcome')} text={t('auth.code.welcome_text')}>
      <Form {...form.frame} action={t('auth.continue')}>
        <NameField {...form.field('name')} />
        {!hasChurch && <ChurchPicker {...form.field('church_id')} />}
      </Form>
      <Button look="quiet" onClick={signOut}>
        {t('auth.sign_out')}
      </Button>
    </HeroPage>
  );
}

function GatherGiving(): ReactElement {
  const { t } = useTranslation();
  const { user } = useSession();
  const reference = useGiftReference();
  const [stage, setStage] = useState<'gathering' | 'link' | 'done'>('gathering');
  const gather = async (link?: OwnLink): Promise<void> => {
    const memberNumber = link?.member_number;
    await claimOwnGifts({ user, reference, memberNumber }).catch(() => undefined);
    setStage(link?.state === 'can_link' ? 'link' : 'done');
  };
  const begin = useEffectEvent(gather);
  useEffect(() => {
    void request({ call: getOwnLink }).then((asked) =>
      begin(asked.kind === 'ok' ? asked.data : undefined),
    );
  }, []);

  if (stage === 'gathering') return <Skeleton />;
  // From there the guards send a signed-in user to the page that they wanted, or home. The query tells
  // it from the sign-in page that Back leads to, which they must act on again.
  if (stage === 'done') return <Navigate to="/auth/login?done" replace />;
  const church = user.church?.name ?? '';
  return (
    <HeroPage
      icon={BadgeCheck}
      tone="good"
      title={t('auth.code.on_roll')}
      text={t('auth.code.on_roll_text', { church })}
    >
      <RollLinkForm church={church} hasGifts onLinked={gather} />
      <Button look="quiet" onClick={() => setStage('done')}>
        {t('auth.code.not_now')}
      </Button>
    </HeroPage>
  );
}

/** Between the code and Home: a new account's name and church, then its guest gifts and its entry on the roll. */
export function ArrivalPage(): ReactElement {
  const { user } = useSession();
  const isNew = user.name === '' || (user.user_type === 'member' && user.church === null);
  return isNew ? <AskWhoTheyAre user={user} /> : <GatherGiving />;
}
