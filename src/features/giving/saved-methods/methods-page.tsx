import { CreditCard, LockKeyhole, Smartphone, TriangleAlert, Wallet } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { removeSavedMethod } from '#common/giving/api/member.ts';
import type { SavedMethod } from '#common/payments/api/payments.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { expiryOf, nameOfMethod, useSavedMethods } from '#src/features/payments/methods-api.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { usePlans } from '../recurring/use-plans.ts';

function RemoveDialog({
  method,
  onClose,
}: {
  method: SavedMethod;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const inUse = usePlans().data?.some(
    ({ plan }) => plan.status === 'active' && plan.method.card_id === method._id,
  );
  const remove = (): void =>
    report(
      runMutation({ call: removeSavedMethod, params: { id: method._id } }),
      t('methods.removed'),
    );
  return (
    <Confirm
      title={t('methods.remove_title', { name: nameOfMethod(method) })}
      text={t('methods.remove_text')}
      action={t('methods.remove')}
      onConfirm={remove}
      onClose={onClose}
    >
      {inUse && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('methods.in_use')}
        </Notice>
      )}
    </Confirm>
  );
}

export function MethodsPage(): ReactElement {
  const { t } = useTranslation();
  const query = useSavedMethods();
  const [removing, setRemoving] = useState<SavedMethod>();
  return (
    <Page title={t('methods.title')}>
      <Loaded query={query} ageFirst>
        {({ data: methods }) =>
          methods.length === 0 ? (
            <Hero icon={Wallet} title={t('methods.empty')} text={t('methods.how_to_add')} />
          ) : (
            <>
              <Rows>
                {methods.map((method) => (
                  <Row
                    key={method._id}
                    icon={method.kind === 'card' ? CreditCard : Smartphone}
                    label={nameOfMethod(method)}
                    detail={
                      method.kind === 'card'
                        ? t(method.expired ? 'methods.expired' : 'methods.expires', {
                            date: expiryOf(method),
                          })
                        : t('give.method.mobile_money')
                    }
                    end={
                      <Button
                        look="quiet"
                        className="-mr-3 text-sm"
                        aria-label={t('methods.remove_named', { name: nameOfMethod(method) })}
                        onClick={() => setRemoving(method)}
                      >
                        {t('methods.remove')}
                      </Button>
                    }
                  />
                ))}
              </Rows>
              <p className="text-sm text-soft">{t('methods.how_to_add')}</p>
            </>
          )
        }
      </Loaded>
      <Notice tone="neutral" icon={LockKeyhole}>
        {t('methods.safety')}
      </Notice>
      {removing && <RemoveDialog method={removing} onClose={() => setRemoving(undefined)} />}
    </Page>
  );
}
