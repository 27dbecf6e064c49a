import type { TFunction } from 'i18next';
import type { GivenMethod, Transaction } from '#common/giving/api/member.ts';
import {
  isDirect,
  isPartlyRefunded,
  STATUS_FILTERS,
  type GiftStatus,
} from '#common/giving/gifts.ts';
import { formatDay, formatInstant } from '#common/platform/days.ts';
import { describeMethod } from '#src/features/payments/describe-method.ts';

// A list of gifts also holds those that passed no gateway, and were recorded by a count.

export function describeGiven(t: TFunction, { kind, ...rest }: GivenMethod): string {
  return isDirect(kind) ? t(`history.method.${kind}`) : describeMethod(t, { kind, ...rest });
}

type Given = Pick<Transaction, 'status' | 'gift_day' | 'received_at' | 'created_at' | 'church'> & {
  method: GivenMethod;
};

/** A count knows its day, and no time. */
export function whenGiven({ method, gift_day, received_at, created_at, church }: Given): string {
  return isDirect(method.kind)
    ? formatDay(gift_day)
    : formatInstant(new Date(received_at ?? created_at), church.time_zone);
}

export function wasReversed({ status, method }: Given): boolean {
  return status === 'refunded' && isDirect(method.kind);
}

export function describeStatus(t: TFunction, gift: Transaction): string {
  if (isPartlyRefunded(gift)) return t('history.partly_refunded');
  return t(wasReversed(gift) ? 'history.reversed' : `home.status.${gift.status}`);
}

export function statusChoices(
  t: TFunction,
  nameOf: (status: GiftStatus) => string,
): { value: string; label: string }[] {
  return STATUS_FILTERS.map((value) => ({
    value,
    label:
      value === 'partly_refunded'
        ? t('history.partly_refunded')
        : value === 'refunded'
          ? t('history.any_refunded')
          : nameOf(value),
  }));
}
