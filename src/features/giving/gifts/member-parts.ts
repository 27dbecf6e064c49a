import { createContext, type ComponentType } from 'react';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import type { OutboxGift } from '#src/offline/database.ts';

/** What a signed-in member's screens add to a guest's. The guards supply it, so a guest never downloads it. */
export interface MemberParts {
  GiveForm?: ComponentType<{ church: PayableChurch }>;
  /** Under a gift that has been received. */
  AfterGift?: ComponentType<{ gift: OutboxGift }>;
}

export const MemberPartsContext = createContext<MemberParts>({});
