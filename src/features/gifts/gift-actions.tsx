import { ExternalLink, Pencil, RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { GiftState } from '#common/api/giving.ts';
import { Button, buttonClass } from '#src/components/button.tsx';
import { useInstallation } from '#src/lib/use-installation.ts';
import { useSaving } from '#src/lib/use-saving.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { cancelGift, payNow, tryAgain } from '#src/offline/outbox.ts';
import { draftFromGift } from '../give/edit-gift.ts';
import { CodeForm } from './code-form.tsx';
import type { Stage } from './gift-stage.ts';
import { RetryDialog } from './retry-dialog.tsx';

interface ActionProps {
  gift: OutboxGift;
  stage: Stage;
}

/** Nothing was stored, as far as we know, but the old id is cancelled in case it was. */
function MendActions({ gift }: { gift: OutboxGift }): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const saving = useSaving();
  const churchGone = gift.failure?.code?.startsWith('church_') === true;
  const form = churchGone
    ? '/give/find'
    : `/give?church=${encodeURIComponent(gift.summary?.church.code ?? '')}`;
  const leaveFor = (path: string): void =>
    saving(cancelGift(gift.key, { hidden: true }).then(() => navigate(path, { replace: true })));
  return (
    <>
      <Button
        look="main"
        icon={Pencil}
        onClick={() => {
          draftFromGift(gift);
          leaveFor(form);
        }}
      >
        {t('gift.edit')}
      </Button>
      <Button onClick={() => leaveFor('/gifts')}>{t('gift.remove')}</Button>
    </>
  );
}

function SandboxLink({ state }: { state: GiftState }): ReactElement | null {
  const { t } = useTranslation();
  const sandboxUrl = useInstallation().sandbox_url;
  if (sandboxUrl === null) return null;
  const ending = state.gift?.method.phone_masked?.slice(-4) ?? '';
  return (
    <a
      href={`${sandboxUrl}/phone?number=${ending}`}
      target="_blank"
      rel="noreferrer"
      className={buttonClass('plain')}
    >
      <ExternalLink className="size-5 shrink-0" />
      {t('gift.sandbox_phone')}
    </a>
  );
}

function PaymentActions({ gift, stage, state }: ActionProps & { state: GiftState }): ReactElement {
  const { t } = useTranslation();
  const saving = useSaving();
  const [choosing, setChoosing] = useState(false);
  const { key } = gift;
  const canRetry = stage === 'failed' && state.next_step === 'try_again';
  const overflow =
    stage === 'waiting' &&
    state.reason === 'gateway_busy' &&
    state.gift?.method.kind === 'mobile_money';
  // Leaving a checkout page needs the dialog's warning.
  const retry = (): void =>
    state.checkout_open ? setChoosing(true) : saving(tryAgain(key, state.attempt));
  const canChoose = canRetry || ['saved', 'waiting', 'checkout'].includes(stage);
  return (
    <>
      {stage === 'waiting' && (
        <Button look="main" onClick={() => saving(payNow(key))}>
          {t('gift.pay_now')}
        </Button>
      )}
      {overflow && !state.checkout_open && (
        <Button onClick={() => saving(tryAgain(key, state.attempt, { kind: 'card' }))}>
          {t('gift.use_checkout')}
        </Button>
      )}
      {stage === 'code' && (
        <CodeForm giftKey={key} reference={state.reference} instruction={state.prompt_text} />
      )}
      {(stage === 'code' || stage === 'approve') && <SandboxLink state={state} />}
      {stage === 'checkout' && (
        <a href={state.authorization_url} className={buttonClass('main')}>
          {t('gift.open_checkout')}
        </a>
      )}
      {canRetry && (
        <Button look="main" icon={RefreshCw} onClick={retry}>
          {t('shell.try_again')}
        </Button>
      )}
      {canChoose && <Button onClick={() => setChoosing(true)}>{t('gift.another_way')}</Button>}
      {canChoose && choosing && (
        <RetryDialog gift={gift} state={state} onClose={() => setChoosing(false)} />
      )}
    </>
  );
}

/** What the giver can do next. While a prompt may be live, nothing here starts another. */
export function GiftActions({ gift, stage }: ActionProps): ReactElement | null {
  const { t } = useTranslation();
  const saving = useSaving();
  // Over an abuse limit, sending again will not help, but another number or a card may.
  const limited = stage === 'saved' && gift.failure?.code === 'too_many_attempts';
  if (stage === 'refused' || (limited && !gift.state)) return <MendActions gift={gift} />;
  if (stage === 'saved' && !limited) {
    return (
      <Button icon={RefreshCw} onClick={() => saving(payNow(gift.key))}>
        {t('gift.send_now')}
      </Button>
    );
  }
  return gift.state ? <PaymentActions gift={gift} stage={stage} state={gift.state} /> : null;
}
