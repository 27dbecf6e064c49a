import type { Ability } from '#common/access/ability.ts';
import type { PublicSettings, User } from '#common/api/user.ts';

/** Who is calling. It is read afresh for each request, so a change of rights holds from the next. */
export interface Principal {
  user: User;
  personId: string;
  session: { _id: string; keep_signed_in: boolean };
  settings: PublicSettings;
  ability: Ability;
}
