import type { Ability } from '#common/identity/access/ability.ts';
import type { PublicSettings, TokenCheck, User } from '#common/identity/api/user.ts';
import type { Language } from '#common/platform/languages.ts';

/** Who is calling. It is read afresh for each request, so a change of rights holds from the next. */
export interface Principal {
  user: User;
  personId: string;
  session: TokenCheck['session'];
  settings: PublicSettings;
  ability: Ability;
  /** Set if the bearer was an API key. `user` is then its maker, with only the key's rights. */
  apiKey?: { _id: string; name: string };
}

export interface Caller {
  address: string;
  /** From the Accept-Language header. */
  language: Language;
  userAgent?: string;
  /** Set if the request came with a live access token. */
  principal?: Principal;
}

export interface SignedInCaller extends Caller {
  principal: Principal;
}
