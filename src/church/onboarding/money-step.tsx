import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CURRENCY_CODES } from '#common/money/currencies.ts';
import { Form } from '#src/components/form.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { currencyLabel } from '#src/staff/currency-label.ts';
import { BankFields, checkBankAccount } from '../profile/bank-fields.tsx';
import type { StepProps } from './step.ts';

export function MoneyStep({ application, save }: StepProps): ReactElement {
  const { t } = useTranslation();
  const { time_zone, currency, payout_account: account } = application;
  const form = useForm(
    {
      time_zone,
      currency,
      bank_code: account?.bank_code ?? '',
      account_number: account?.account_number ?? '',
    },
    {
      check: (values) => checkBankAccount(t, values),
      send: (values) => save(values, { advance: true }),
    },
  );
  const zones = [...new Set([time_zone, ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <Form {...form.frame} action={t('onboarding.check_account')}>
      <SelectField
        {...form.field('time_zone')}
        label={t('onboarding.time_zone')}
        choices={zones.map((value) => ({ value, label: value.replaceAll('_', ' ') }))}
      />
      <SelectField
        {...form.field('currency')}
        label={t('onboarding.currency')}
        choices={CURRENCY_CODES.map((value) => ({ value, label: currencyLabel(value) }))}
      />
      <p className="text-soft">{t('onboarding.money_text')}</p>
      <BankFields currency={form.values.currency} field={form.field} />
    </Form>
  );
}
