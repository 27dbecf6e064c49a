import { Lock } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { resendGiftLink } from '#common/giving/api/gift-access.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { saveReturnPath } from '#src/features/identity/auth/return-path.ts';
import { loadMoreTexts } from '#src/lib/i18n.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { session } from '#src/offline/current-session.ts';

/** In place of a gift's buttons, for someone who has its reference and nothing to show that it is theirs. */
export function LinkNeeded({ reference }: { reference: string }): ReactElement | null {
  const { t } = useTranslation();
  const report = useReportFailure();
  const [hasTexts, setHasTexts] = useState(false);
  const [sent, setSent] = useState<boolean>();
  useEffect(() => {
    loadMoreTexts().then(
      () => setHasTexts(true),
      () => undefined,
    );
  }, []);
  if (!hasTexts) return null;
  const resend = (): void =>
    report(
      runMutation(
        { call: resendGiftLink, params: { reference } },
        // The second half of a double tap is refused, and must not hide that the first went.
        (answer) => setSent((before) => before === true || answer.sent),
      ),
    );
  return (
    <>
      <div aria-live="polite">
        <Notice tone="neutral" icon={Lock}>
          {t(`methods.link.${sent === undefined ? 'needed' : sent ? 'sent' : 'not_sent'}`)}
        </Notice>
      </div>
      <Button look="main" disabled={sent !== undefined} onClick={resend}>
        {t('methods.link.resend')}
      </Button>
      {!session.get() && (
        <ButtonLink to="/auth/login" onClick={() => saveReturnPath(`/give/${reference}`)}>
          {t('shell.sign_in')}
        </ButtonLink>
      )}
    </>
  );
}
