import type { TFunction } from 'i18next';
import type { GiftDetails, MethodInput } from '#common/api/giving.ts';
import { maskPhone } from '#common/masks.ts';
import { NETWORK_NAMES, type Network } from '#common/phone.ts';
import type { OutboxGift } from '#src/offline/database.ts';

type ShownMethod = GiftDetails['method'];

export function shownMethod(method: MethodInput): ShownMethod {
  if (method.kind === 'card') return method;
  const network = method.network as Network | undefined;
  return { kind: method.kind, network, phone_masked: maskPhone(method.phone) };
}

/** The method that the giver last chose, until the server has heard of it. */
export function methodOf({ state, method, wish }: OutboxGift): ShownMethod {
  const heard = state?.gift?.method;
  return method && (wish === 'pay' || !heard)
    ? shownMethod(method)
    : (heard ?? { kind: 'mobile_money' });
}

export function describeMethod(t: TFunction, { kind, network, phone_masked }: ShownMethod): string {
  return network && phone_masked
    ? `${NETWORK_NAMES[network]} ${phone_masked}`.replaceAll(' ', '\u00A0')
    : t(`give.method.${kind}`);
}
