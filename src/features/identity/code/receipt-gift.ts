import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { verifyGift } from '#common/giving/api/giving.ts';
import type { NewMember } from '#common/identity/api/code-sign-in.ts';
import { parsePhone } from '#common/platform/phone.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { findGift } from '#src/offline/outbox.ts';
import { request } from '#src/offline/request.ts';
import { deviceSecret } from '../auth/sign-in.ts';

/** What is known of the giver whose receipt led here. */
export interface Giver {
  phone?: string;
  name?: string;
  churchId?: string;
}

/** The number that paid, or for a card the one that took the receipt. Only the device that gave knows it. */
export function payerOf({ method, terms }: OutboxGift): string | undefined {
  const typed = method?.kind === 'mobile_money' ? method.phone : terms?.giver?.phone;
  return (typed && parsePhone(typed)) || undefined;
}

/** The gift that the address names, as in `/auth/code?gift=REFERENCE`. */
export function useGiftReference(): string | undefined {
  return useSearchParams()[0].get('gift')?.toUpperCase();
}

async function readGiver(reference: string): Promise<Giver> {
  const gift = await findGift({ reference }).catch(() => undefined);
  if (gift?.terms)
    return { phone: payerOf(gift), name: gift.terms.giver?.name, churchId: gift.terms.church_id };
  const asked = await request({ call: verifyGift, query: { reference } });
  return { churchId: asked.kind === 'ok' ? asked.data.gift?.church._id : undefined };
}

/** Undefined while it is being read, and null if no receipt led here. */
export function useGiver(): Giver | null | undefined {
  const reference = useGiftReference();
  const [giver, setGiver] = useState<Giver>();
  useEffect(() => {
    if (reference) void readGiver(reference).then(setGiver);
  }, [reference]);
  return reference ? giver : null;
}

/** What makes an account, should the number have none. Its page has shown the privacy notice's link. */
export function newMemberOf(name: string, giver: Giver | null): NewMember {
  return {
    name: name.trim() || undefined,
    church_id: giver?.churchId,
    language: currentLanguage(),
    consent: true,
    device_secret: deviceSecret(),
  };
}
