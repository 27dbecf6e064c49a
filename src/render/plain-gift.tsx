import { CircleAlert, FileDown, Lock, RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { givingPath } from '#common/churches/churches.ts';
import { downloadLinkedReceipt, type GiftState } from '#common/giving/api/giving.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button, buttonClass, type Look } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { GiftProgress } from '#src/features/giving/gifts/gift-progress.tsx';
import { canCancel, isOver, isOwnGift, stageOf } from '#src/features/giving/gifts/gift-stage.ts';
import { CodeFields } from '#src/features/payments/code-form.tsx';
import { MethodPicker } from '#src/features/payments/method-picker.tsx';
import { PaymentSteps } from '#src/features/payments/payment-steps.tsx';
import {
  NO_METHOD,
  type MethodDraft,
  type MethodProblems,
} from '#src/features/payments/read-method.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { urlOf } from '#src/offline/exchange.ts';
import { HiddenFields } from './plain-page.tsx';

export type GiftAction = 'pay' | 'retry' | 'other' | 'code' | 'cancel';

/** What was posted and not taken. */
export interface Refused {
  notice?: string;
  code?: { value: string; problem: string };
  method?: { draft: MethodDraft; problems: MethodProblems };
}

export interface PlainGiftProps {
  gift: OutboxGift & { state: GiftState; summary: GiftSummary };
  refused?: Refused;
  /** This page's own address. */
  here: string;
  /** `other` opens another way to pay, and `cancel` asks before cancelling. */
  asking?: string | null;
  /** The form was posted again after the gift had been paid. */
  known?: boolean;
}

const ignore = (): void => undefined;

/** Each names the attempt that was on the screen, so that two presses are one. */
function ActionForm({
  state,
  action,
  children,
}: {
  state: GiftState;
  action: GiftAction;
  children: ReactNode;
}): ReactElement {
  const fields = { do: action, secret: state.link_secret ?? '', attempt: String(state.attempt) };
  return (
    <form
      method="post"
      action={`/give/${state.reference}?lang=${currentLanguage()}`}
      className="flex flex-col gap-3"
    >
      <HiddenFields fields={Object.entries(fields)} />
      {children}
    </form>
  );
}

function LinkButton({
  href,
  look = 'plain',
  children,
}: {
  href: string;
  look?: Look;
  children: ReactNode;
}): ReactElement {
  return (
    <a href={href} className={buttonClass(look)}>
      {children}
    </a>
  );
}

function AnotherWay({
  state,
  typed,
}: {
  state: GiftState;
  typed: Refused['method'];
}): ReactElement {
  const { t } = useTranslation();
  return (
    <ActionForm state={state} action="other">
      <h2 className="text-xl font-bold">{t('gift.how_to_pay')}</h2>
      {state.checkout_open && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('gift.checkout_warning')}
        </Notice>
      )}
      <MethodPicker
        draft={typed?.draft ?? NO_METHOD}
        currency={state.currency}
        problems={typed?.problems ?? {}}
        onChange={ignore}
      />
      <Button type="submit" look="main">
        {t('gift.pay_amount', { amount: formatMoney(state.total_minor, state.currency) })}
      </Button>
    </ActionForm>
  );
}

function ConfirmCancel({ state, here }: { state: GiftState; here: string }): ReactElement {
  const { t } = useTranslation();
  return (
    <ActionForm state={state} action="cancel">
      <h2 className="text-xl font-bold">{t('gift.cancel.title')}</h2>
      <p className="text-soft">{`${t('gift.cancel.text')} ${t('gift.cancel.warning')}`}</p>
      <Button type="submit" look="danger">
        {t('gift.cancel.confirm')}
      </Button>
      <LinkButton href={here}>{t('gift.cancel.keep')}</LinkButton>
    </ActionForm>
  );
}

function Actions({ gift, refused, here, asking }: PlainGiftProps): ReactElement | null {
  const { t } = useTranslation();
  const { state } = gift;
  const stage = stageOf(gift);
  if (!isOwnGift(gift)) {
    return (
      state.next_step && (
        <Notice tone="neutral" icon={Lock}>
          {t('gift.needs_own_phone')}
        </Notice>
      )
    );
  }
  if (asking === 'cancel' && canCancel(gift, stage))
    return <ConfirmCancel state={state} here={here} />;
  const canRetry = stage === 'failed' && state.next_step === 'try_again';
  const canChoose = canRetry || stage === 'waiting' || stage === 'checkout';
  if (canChoose && (asking === 'other' || refused?.method))
    return <AnotherWay state={state} typed={refused?.method} />;
  const { value = '', problem } = refused?.code ?? {};
  return (
    <>
      {stage === 'waiting' && (
        <ActionForm state={state} action="pay">
          <Button type="submit" look="main">
            {t('gift.pay_now')}
          </Button>
        </ActionForm>
      )}
      <PaymentSteps
        stage={stage}
        payment={state}
        method={state.gift?.method}
        codeForm={
          <ActionForm state={state} action="code">
            <CodeFields instruction={state.prompt_text} {...{ value, problem }} onChange={ignore} />
          </ActionForm>
        }
      />
      {canRetry && !state.checkout_open && (
        <ActionForm state={state} action="retry">
          <Button type="submit" look="main" icon={RefreshCw}>
            {t('shell.try_again')}
          </Button>
        </ActionForm>
      )}
      {canChoose && <LinkButton href={`${here}&ask=other`}>{t('gift.another_way')}</LinkButton>}
    </>
  );
}

/** A gift's screen for a browser with no script: the app's own account of it, with forms and links for buttons. */
export function PlainGift(props: PlainGiftProps): ReactElement {
  const { gift, refused, here, asking, known } = props;
  const { t } = useTranslation();
  const { state, summary } = gift;
  const stage = stageOf(gift);
  const language = currentLanguage();
  const params = { reference: state.reference };
  const actions = (
    <>
      {refused?.notice && (
        <Notice tone="bad" icon={CircleAlert}>
          {refused.notice}
        </Notice>
      )}
      {known && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('gift.already_made')}
        </Notice>
      )}
      <Actions {...props} />
    </>
  );
  return (
    <GiftProgress gift={gift} summary={summary} stage={stage} actions={actions}>
      {isOver(stage) ? (
        <LinkButton href={`${givingPath(summary.church.code)}&lang=${language}`} look="main">
          {t('gift.done')}
        </LinkButton>
      ) : (
        <LinkButton href={here}>{t('gift.check_again')}</LinkButton>
      )}
      {canCancel(gift, stage) && asking !== 'cancel' && (
        <LinkButton href={`${here}&ask=cancel`} look="quiet">
          {t('gift.cancel.open')}
        </LinkButton>
      )}
      {stage === 'received' && (
        <LinkButton href={urlOf({ call: downloadLinkedReceipt, params, query: { language } })}>
          <FileDown className="size-5 shrink-0" />
          {t('gift.pdf')}
        </LinkButton>
      )}
    </GiftProgress>
  );
}
