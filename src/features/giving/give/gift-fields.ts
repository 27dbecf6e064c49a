import type { PayableChurch } from '#common/churches/api/churches.ts';
import { methodFromFields } from '#src/features/payments/read-method.ts';
import type { GiftDraft } from './gift-draft.ts';

// The form's inputs by name, as a browser posts them and as the inline script sees them.

type Fields = Pick<URLSearchParams | FormData, 'get' | 'getAll' | 'has'>;

export function partField(typeId: string): string {
  return `part_${typeId}`;
}

export function draftFromFields(fields: Fields, church: PayableChurch): Partial<GiftDraft> {
  const text = (name: string): string => (fields.get(name) as string | null) ?? '';
  const parts = church.offering_types.map(({ _id }) => [_id, text(partField(_id))] as const);
  return {
    ...methodFromFields(fields),
    amount: text('amount').trim() ? text('amount') : text('suggested'),
    typeId: text('type'),
    parts: fields.has('split') ? Object.fromEntries(parts) : null,
    months: [...new Set(fields.getAll('month') as string[])],
    coverFee: fields.has('cover_fee'),
    contact: text('contact'),
    anonymous: fields.has('anonymous'),
    name: text('name'),
    memberNumber: text('member_number'),
    note: text('note'),
  };
}

/** Each input's value. A radio button or checkbox is checked if its own is among them. */
export function fieldsOfDraft(draft: GiftDraft): Record<string, string | string[] | undefined> {
  const on = (checked: unknown): string => (checked ? 'on' : '');
  const parts = Object.entries(draft.parts ?? {}).map(([id, typed]) => [partField(id), typed]);
  return {
    ...(Object.fromEntries(parts) as Record<string, string>),
    kind: draft.kind,
    phone: draft.phone,
    network: draft.network ?? undefined,
    amount: draft.amount,
    suggested: draft.amount,
    type: draft.typeId,
    split: on(draft.parts),
    month: draft.months,
    cover_fee: on(draft.coverFee),
    contact: draft.contact,
    anonymous: on(draft.anonymous),
    name: draft.name,
    member_number: draft.memberNumber,
    note: draft.note,
  };
}
