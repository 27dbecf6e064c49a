import type { ChurchProfile } from '#common/churches/api/church-profile.ts';
import { useSession } from '#src/lib/use-session.ts';

/** The user has a role at this very church, and not only above it. */
export function useHasDirectRole(church: ChurchProfile): boolean {
  return useSession().user.roles.some((role) => role.church?._id === church._id);
}
