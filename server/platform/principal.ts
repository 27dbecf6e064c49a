import type { Ability } from '#common/identity/access/ability.ts';
import type { PublicSettings, User } from '#common/identity/api/user.ts';

/** Who is calling. It is read afresh for each request, so a change of rights holds from the next. */
export interface Principal {
  user: User;
  personId: string;
  session: { _id: string; keep_signed_in: boolean };
  settings: PublicSettings;
  ability: Ability;
  /** Set if the bearer was an API key. `user` is then its maker, with only the key's rights. */
  apiKey?: { _id: string; name: string };
}
