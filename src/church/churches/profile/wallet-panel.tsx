import { Wallet } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { setChurchWallet } from '#common/churches/api/church-profile.ts';
import { MOBILE_MONEY_CURRENCY } from '#common/platform/money/currencies.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { PasswordField } from '#src/components/password-field.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { StaffTextField } from '#src/staff/text-fields.tsx';

function WalletDialog({
  removing,
  onClose,
}: {
  removing: boolean;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { church, at } = useChurch();
  const form = useForm(
    { number: '', holder: '', reference: '', ...church.wallet, password: '' },
    {
      check: ({ number, holder, password }) => ({
        number: requiredProblem(t, number),
        holder: requiredProblem(t, holder),
        password: requiredProblem(t, password),
      }),
      async send({ password, ...wallet }) {
        const failure = await runMutation(
          { call: setChurchWallet, body: { ...at, password, wallet: removing ? null : wallet } },
          onClose,
        );
        return failure?.kind === 'refused'
          ? { ...failure, field: failure.field?.replace('wallet.', '') }
          : failure;
      },
    },
  );

  return (
    <FormDialog
      {...form.frame}
      title={t(removing ? 'church.wallet.remove' : 'church.wallet.title')}
      text={t('church.wallet.others_told')}
      action={t(removing ? 'church.wallet.remove' : 'account.save')}
      onClose={onClose}
    >
      {!removing && (
        <>
          <StaffTextField
            {...form.field('number')}
            label={t('dial.wallet_number')}
            hint={t('church.wallet.number_hint')}
            inputMode="tel"
            maxLength={40}
          />
          <StaffTextField
            {...form.field('holder')}
            label={t('dial.wallet_holder')}
            maxLength={60}
          />
          <StaffTextField
            {...form.field('reference')}
            label={t('gift.reference')}
            hint={t('church.wallet.reference_hint')}
            maxLength={30}
          />
        </>
      )}
      <PasswordField {...form.field('password')} label={t('auth.password')} />
    </FormDialog>
  );
}

export function WalletPanel(): ReactElement | null {
  const { t } = useTranslation();
  const { wallet, currency, ussd_code: ussdCode } = useChurch().church;
  const [doing, setDoing] = useState<'editing' | 'removing'>();
  if (currency !== MOBILE_MONEY_CURRENCY) return null;

  return (
    <Panel title={t('church.wallet.title')}>
      <p className="text-sm text-soft">
        {t(ussdCode === null ? 'church.wallet.text' : 'church.wallet.text_with_ussd')}{' '}
        {t('church.wallet.books')}
      </p>
      <Facts
        rows={[
          [t('dial.wallet_number'), wallet?.number],
          [t('dial.wallet_holder'), wallet?.holder],
          [t('gift.reference'), wallet?.reference],
        ]}
      />
      <div className="flex flex-wrap gap-2 *:grow">
        <Button icon={Wallet} onClick={() => setDoing('editing')}>
          {t(wallet ? 'church.wallet.change' : 'church.wallet.add')}
        </Button>
        {wallet && (
          <Button look="danger" onClick={() => setDoing('removing')}>
            {t('church.wallet.remove')}
          </Button>
        )}
      </div>
      {doing && (
        <WalletDialog removing={doing === 'removing'} onClose={() => setDoing(undefined)} />
      )}
    </Panel>
  );
}
