import { Wallet } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  listWalletAnswers,
  withdrawWalletAnswer,
  type RememberedWallet,
} from '#common/members/api/wallets.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

function ForgetDialog({
  wallet,
  onClose,
}: {
  wallet: RememberedWallet;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const runAction = useRunAction();
  const [withGifts, setWithGifts] = useState(false);
  const forget = (): void =>
    runAction(
      {
        call: withdrawWalletAnswer,
        params: { id: wallet._id },
        query: { ...at, with_gifts: String(withGifts) },
      },
      t('roll.wallets.forgotten'),
    );
  return (
    <Confirm
      title={wallet.phone_masked}
      text={t('roll.wallets.forget_text')}
      action={t('roll.wallets.forget')}
      onConfirm={forget}
      onClose={onClose}
    >
      {wallet.member && (
        <CheckField
          label={t('roll.wallets.forget_gifts', { name: wallet.member.name })}
          value={withGifts}
          onChange={setWithGifts}
        />
      )}
    </Confirm>
  );
}

export function RememberedWallets(): ReactElement {
  const { t } = useTranslation();
  const { at, pathTo } = useChurch();
  const [open, setOpen] = useState<RememberedWallet>();
  return (
    <InnerPage
      title={t('roll.wallets.remembered')}
      up={{ to: pathTo('/roll/wallets'), label: t('roll.tab.wallets') }}
    >
      <ResourceList
        label={t('roll.wallets.remembered')}
        call={listWalletAnswers}
        scope={at}
        searchLabel={t('history.search')}
        empty={{
          icon: Wallet,
          title: t('roll.wallets.none_remembered'),
          text: t('roll.wallets.none_remembered_text'),
        }}
        columns={[
          {
            title: t('give.wallet'),
            card: 'title',
            cell: (each) => (
              <RowButton onClick={() => setOpen(each)}>{each.phone_masked}</RowButton>
            ),
          },
          {
            title: t('church.giver'),
            card: 'under',
            cell: ({ member }) => member?.name ?? t('roll.wallets.nobodys'),
          },
          { title: t('roll.wallets.since'), cell: (each) => formatTime(each.answered_at) },
        ]}
      />
      {open && <ForgetDialog wallet={open} onClose={() => setOpen(undefined)} />}
    </InnerPage>
  );
}

/** The wallets whose gifts go to one member. */
export function MemberWallets({ id }: { id: string }): ReactElement | null {
  const { t } = useTranslation();
  const [open, setOpen] = useState<RememberedWallet>();
  const query = { ...useChurch().at, member_id: id };
  const wallets = useStaffQuery({ call: listWalletAnswers, query }).data;
  if (!wallets?.total) return null;
  return (
    <>
      <Rows title={t('roll.wallets.remembered')}>
        {wallets.data.map((each) => (
          <Row
            key={each._id}
            icon={Wallet}
            label={each.phone_masked}
            onClick={() => setOpen(each)}
          />
        ))}
      </Rows>
      {open && <ForgetDialog wallet={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
