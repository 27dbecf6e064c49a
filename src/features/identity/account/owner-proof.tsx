import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { OwnerProof } from '#common/identity/api/user.ts';
import { PasswordField } from '#src/components/password-field.tsx';
import { FactField } from '#src/features/members/fact-field.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';

interface AskedProof {
  proof: OwnerProof | null;
  problemOf: (typed: string) => string | false;
  bodyOf: (typed: string) => Partial<Record<OwnerProof, string>>;
}

/** What a sensitive change asks for: the password, else a second fact, else nothing. */
export function useOwnerProof(): AskedProof {
  const { t } = useTranslation();
  const { confirms_with: stored } = useSession().user;
  // A session that an earlier release stored does not say, and its account has a password.
  const proof = stored === null || stored === 'fact' ? stored : 'password';
  return {
    proof,
    problemOf: (typed) => proof !== null && requiredProblem(t, typed),
    bodyOf: (typed) => (proof ? { [proof]: typed } : {}),
  };
}

export function OwnerProofField({
  proof,
  passwordLabel,
  ...field
}: FieldProps<string> &
  Pick<AskedProof, 'proof'> & { passwordLabel?: string }): ReactElement | null {
  const { t } = useTranslation();
  if (proof === null) return null;
  if (proof === 'fact') return <FactField {...field} />;
  return <PasswordField {...field} label={passwordLabel ?? t('auth.password')} />;
}
