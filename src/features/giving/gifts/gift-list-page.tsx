import { ReceiptText } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { hasSignedOutGift } from '#src/offline/outbox.ts';
import { GiftRow } from './gift-row.tsx';
import { SignedOutGiftNotice } from './open-gifts.tsx';
import { isUnfinished, useGifts } from './use-gifts.ts';

function Group({ title, gifts }: { title: string; gifts: OutboxGift[] }): ReactElement | null {
  if (gifts.length === 0) return null;
  return (
    <section>
      <h2 className="mb-1.5 text-sm font-semibold">{title}</h2>
      <ul className="card divide-y divide-line overflow-hidden">
        {gifts.map((gift) => (
          <li key={gift.key}>
            <GiftRow gift={gift} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export default function GiftListPage(): ReactElement {
  const { t } = useTranslation();
  const gifts = useGifts();
  const left = useLiveQuery(hasSignedOutGift, false);
  return (
    <Page title={t('gift.list.title')}>
      {!gifts && <Skeleton />}
      <SignedOutGiftNotice />
      {gifts?.length === 0 && left === false && (
        <>
          <Hero
            icon={ReceiptText}
            title={t('gift.list.empty_title')}
            text={t('gift.list.empty_text')}
          />
          <ButtonLink to="/give" look="main">
            {t('give.title')}
          </ButtonLink>
        </>
      )}
      {gifts && gifts.length > 0 && (
        <>
          <Group title={t('gift.list.on_their_way')} gifts={gifts.filter(isUnfinished)} />
          <Group
            title={t('gift.list.earlier')}
            gifts={gifts.filter((gift) => !isUnfinished(gift))}
          />
          <p className="text-center text-sm text-soft">{t('gift.list.only_here')}</p>
        </>
      )}
    </Page>
  );
}
