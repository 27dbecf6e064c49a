import { CreditCard, Plus, Smartphone } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { nameOfMethod } from './methods-api.ts';

interface SavedMethodFieldProps {
  methods: SavedMethod[];
  /** A method's id, or `other`. */
  value: string;
  otherLabel: string;
  onChange: (id: string) => void;
}

export function SavedMethodField({
  methods,
  value,
  otherLabel,
  onChange,
}: SavedMethodFieldProps): ReactElement | null {
  const { t } = useTranslation();
  if (methods.length === 0) return null;
  const saved = methods.map((each) => ({
    value: each._id,
    label: nameOfMethod(each),
    icon: each.kind === 'card' ? CreditCard : Smartphone,
  }));
  return (
    <ChoiceField
      legend={t('methods.choose')}
      value={value}
      choices={[...saved, { value: 'other', label: otherLabel, icon: Plus }]}
      onChange={onChange}
    />
  );
}
