import { BellRing } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DAY_MS } from '#common/platform/durations.ts';
import { Button } from '#src/components/button.tsx';
import { useSession } from '#src/lib/use-session.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { usePush } from './push.ts';

const ASK_AGAIN_AFTER_MS = 60 * DAY_MS;

/** Our own question comes before the browser's, which can be asked only once. */
export function PushOffer({ otherwise }: { otherwise?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const { state, turn } = usePush();
  // Pushes end with the session, so they are no use to someone who is signed out when idle.
  const staysSignedIn = useSession().session.keep_signed_in;
  const [declined, setDeclined] = useState(
    () => Date.now() - Number(readStored('local', 'push_declined')) < ASK_AGAIN_AFTER_MS,
  );
  if (state !== 'off' || declined || !staysSignedIn) return otherwise;
  const decline = (): void => {
    writeStored('local', 'push_declined', Date.now());
    setDeclined(true);
  };
  return (
    <section className="card flex flex-col gap-2 p-4">
      <h2 className="font-semibold">{t('channels.offer')}</h2>
      <p className="text-sm text-soft">{t('channels.offer_text')}</p>
      <Button icon={BellRing} onClick={() => turn(true)}>
        {t('channels.turn_on')}
      </Button>
      <Button look="quiet" onClick={decline}>
        {t('channels.not_now')}
      </Button>
    </section>
  );
}
