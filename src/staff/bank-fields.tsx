import type { TFunction } from 'i18next';
import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listBanks } from '#common/churches/api/banks.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import type { FormState, Problems } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { useStaffQuery } from './staff-queries.ts';
import { StaffTextField } from './text-fields.tsx';

interface BankAccount {
  bank_code: string;
  account_number: string;
}

export function checkBankAccount(
  t: TFunction,
  { bank_code, account_number }: BankAccount,
): Problems<BankAccount> {
  return {
    bank_code: requiredProblem(t, bank_code),
    account_number: requiredProblem(t, account_number),
  };
}

export function BankFields({
  currency,
  field,
}: { currency: Currency } & Pick<FormState<BankAccount>, 'field'>): ReactElement {
  const { t } = useTranslation();
  const query = useStaffQuery({ call: listBanks, query: { currency, limit: MAX_PAGE_SIZE } });
  const bank = field('bank_code');
  return (
    <Loaded query={query}>
      {({ data: banks }) => {
        const isWallet = banks.find(({ code }) => code === bank.value)?.kind === 'mobile_money';
        return (
          <>
            {banks.length === 0 && (
              <Notice tone="waiting" icon={Info}>
                {t('onboarding.no_banks')}
              </Notice>
            )}
            <SelectField
              {...bank}
              label={t('onboarding.bank')}
              choices={[
                { value: '', label: t('onboarding.choose') },
                ...banks.map(({ code, name }) => ({ value: code, label: name })),
              ]}
            />
            <StaffTextField
              {...field('account_number')}
              label={t(isWallet ? 'give.wallet' : 'onboarding.account_number')}
              inputMode="numeric"
              maxLength={40}
              className="tabular-nums"
            />
          </>
        );
      }}
    </Loaded>
  );
}
