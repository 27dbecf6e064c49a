import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { GiftMethod } from '#common/giving/api/giving.ts';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatPhone, parseGhanaMobile } from '#common/platform/phone.ts';
import { useSession } from '#src/lib/use-session.ts';
import { MethodPicker } from './method-picker.tsx';
import { canPay, payWith, useSavedMethods } from './methods-api.ts';
import { NO_METHOD, readMethod, type MethodDraft } from './read-method.ts';
import { SavedMethodField } from './saved-method-field.tsx';

interface PayChoice {
  /** Unless what is typed is not yet a way to pay. */
  method: GiftMethod | undefined;
  fields: ReactElement;
}

export interface PayOptions {
  savedMethods: SavedMethod[];
  /** What the fields start with. */
  firstDraft: MethodDraft;
}

/** A member's saved cards and wallets, and their own number. */
export function useMemberPayOptions(): PayOptions {
  const phone = useSession().user.phone ?? '';
  return {
    savedMethods: useSavedMethods().data?.data ?? [],
    firstDraft: { ...NO_METHOD, phone: parseGhanaMobile(phone) ? formatPhone(phone) : '' },
  };
}

/** How someone wants to pay: a saved card or wallet, or another. */
export function usePayChoice(
  { savedMethods, firstDraft }: PayOptions,
  currency: Currency,
  showProblems: boolean,
): PayChoice {
  const { t } = useTranslation();
  const saved = savedMethods.filter((each) => canPay(each, currency));
  const [pickedId, setPickedId] = useState<string>();
  const [draft, setDraft] = useState(firstDraft);
  const picked = pickedId === undefined ? saved[0] : saved.find(({ _id }) => _id === pickedId);
  const typed = readMethod(t, draft, currency);
  function change(changes: Partial<MethodDraft>): void {
    setPickedId('other');
    setDraft({ ...draft, ...changes });
  }
  return {
    method: picked ? payWith(picked).method : typed.method,
    fields: (
      <>
        <SavedMethodField
          methods={saved}
          value={picked?._id ?? 'other'}
          otherLabel={t('gift.another_way')}
          onChange={setPickedId}
        />
        {!picked && (
          <MethodPicker
            draft={draft}
            currency={currency}
            problems={showProblems ? typed.problems : {}}
            onChange={change}
          />
        )}
      </>
    ),
  };
}
