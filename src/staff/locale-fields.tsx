import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CURRENCY_CODES, type Currency } from '#common/platform/money/currencies.ts';
import { SelectField } from '#src/components/select-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';
import { choicesOf } from './choices.ts';
import { currencyLabel } from './format.ts';

export function TimeZoneField(field: FieldProps<string>): ReactElement {
  const { t } = useTranslation();
  const zones = [...new Set([field.value, ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <SelectField
      {...field}
      label={t('onboarding.time_zone')}
      choices={choicesOf(zones, (value) => value.replaceAll('_', ' '))}
    />
  );
}

export function CurrencyField(field: FieldProps<Currency>): ReactElement {
  const { t } = useTranslation();
  return (
    <SelectField
      {...field}
      label={t('onboarding.currency')}
      choices={choicesOf(CURRENCY_CODES, currencyLabel)}
    />
  );
}
