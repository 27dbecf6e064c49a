import { Lock } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { PinField } from '#src/components/pin-field.tsx';
import { signOut } from '#src/features/identity/auth/sign-out.ts';
import { LOCK_PIN_LENGTH, tryLockPin } from '#src/lib/lock-pin.ts';
import { useSession } from '#src/lib/use-session.ts';

/** Covers the whole app until the phone's PIN is typed. It needs no network. */
export function CountLock({ onUnlock }: { onUnlock: () => void }): ReactElement {
  const { t } = useTranslation();
  const { user } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const [problem, setProblem] = useState<string>();
  const [pin, setPin] = useState('');
  const cover = (): void => dialog.current?.showModal();
  useEffect(cover, []);

  async function type(typed: string): Promise<void> {
    setPin(typed);
    if (typed.length < LOCK_PIN_LENGTH) return;
    const left = await tryLockPin(typed);
    setPin('');
    if (left === true) onUnlock();
    else setProblem(t('auth.lock.wrong', { left }));
  }

  return (
    <dialog
      ref={dialog}
      aria-label={t('auth.lock.title')}
      onCancel={(event) => event.preventDefault()}
      onClose={cover}
      className="size-full max-h-none max-w-none bg-page p-4 text-ink"
    >
      <div className="mx-auto flex max-w-sm flex-col gap-4 pt-[8dvh]">
        <Hero
          icon={Lock}
          tone="good"
          title={t('auth.lock.title')}
          text={t('auth.lock.text', { name: user.name })}
        />
        <PinField
          label={t('auth.lock.pin')}
          digits={LOCK_PIN_LENGTH}
          value={pin}
          problem={problem}
          onChange={(typed) => void type(typed)}
        />
        <Button look="quiet" onClick={signOut}>
          {t('auth.sign_out')}
        </Button>
      </div>
    </dialog>
  );
}
