import type { TFunction } from 'i18next';
import type { GiftMethod, MethodInput } from '#common/giving/api/giving.ts';
import { MOBILE_MONEY_CURRENCY, type Currency } from '#common/platform/money/currencies.ts';
import {
  formatPhone,
  NETWORKS,
  parseGhanaMobile,
  parsePhone,
  suggestNetwork,
  type Network,
} from '#common/platform/phone.ts';

export interface MethodDraft {
  kind: MethodInput['kind'];
  phone: string;
  /** Set only when the giver chose it. Otherwise it follows the number. */
  network: Network | null;
}

export interface MethodProblems {
  phone?: string;
  network?: string;
}

export const NO_METHOD: MethodDraft = { kind: 'mobile_money', phone: '', network: null };

export function kindFor(draft: MethodDraft, currency: Currency): MethodInput['kind'] {
  return currency === MOBILE_MONEY_CURRENCY ? draft.kind : 'card';
}

export function draftOfMethod(method: GiftMethod | undefined): MethodDraft {
  if (method?.kind !== 'mobile_money') return method ? { ...NO_METHOD, kind: 'card' } : NO_METHOD;
  const network = (method.network as Network | undefined) ?? null;
  return { kind: method.kind, phone: formatPhone(method.phone), network };
}

/** From `MethodPicker`'s inputs. */
export function methodFromFields(fields: Pick<URLSearchParams | FormData, 'get'>): MethodDraft {
  return {
    kind: fields.get('kind') === 'card' ? 'card' : 'mobile_money',
    phone: (fields.get('phone') as string | null) ?? '',
    network: NETWORKS.find((network) => network === fields.get('network')) ?? null,
  };
}

export function readMethod(
  t: TFunction,
  draft: MethodDraft,
  currency: Currency,
): { method?: MethodInput; problems: MethodProblems } {
  if (kindFor(draft, currency) === 'card') return { method: { kind: 'card' }, problems: {} };
  const phone = parseGhanaMobile(draft.phone);
  if (!phone) {
    const abroad = parsePhone(draft.phone) !== null;
    return {
      problems: { phone: t(abroad ? 'give.problem.wallet_abroad' : 'give.problem.wallet') },
    };
  }
  const network = draft.network ?? suggestNetwork(phone);
  if (!network) return { problems: { network: t('give.problem.network') } };
  return { method: { kind: 'mobile_money', phone, network }, problems: {} };
}
