import type { TFunction } from 'i18next';
import type { GiftDetails, GiftMethod } from '#common/giving/api/giving.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { NETWORK_NAMES, type Network } from '#common/platform/phone.ts';

export type ShownMethod = GiftDetails['method'];

export function shownMethod(method: GiftMethod, cardLabel?: string): ShownMethod {
  if (method.kind === 'card') return method;
  if (method.kind === 'saved_card') return { kind: 'card', card: cardLabel };
  const network = method.network as Network | undefined;
  return { kind: method.kind, network, phone_masked: maskPhone(method.phone) };
}

export function describeMethod(
  t: TFunction,
  { kind, network, phone_masked, card }: ShownMethod,
): string {
  const named = network && phone_masked ? `${NETWORK_NAMES[network]} ${phone_masked}` : card;
  return named?.replaceAll(' ', '\u00A0') ?? t(`give.method.${kind}`);
}
