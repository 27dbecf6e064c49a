import { CircleCheck, CircleSlash, Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { unlockCountReceipt, type CountReceipt } from '#common/books/api/count-receipts.ts';
import { unlockMailedStatement } from '#common/giving/api/statements.ts';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { formatDay } from '#common/platform/days.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Page } from '#src/components/page.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { saveDownload, readFile } from '#src/lib/use-download.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { UnlockForm } from './unlock-form.tsx';

export function UnlockStatementPage(): ReactElement {
  const { t } = useTranslation();
  const { token = '' } = useParams();
  const [file, setFile] = useState<File>();
  const unlock = (fact: string): Promise<Failure | undefined> =>
    runMutation(
      { call: unlockMailedStatement, params: { token }, body: { fact } },
      (answer) => {
        const pdf = answer as unknown as File;
        saveDownload(pdf);
        setFile(pdf);
      },
      { download: readFile },
    );
  return (
    <Page title={t('unlock.statement')} heading="own">
      <div aria-live="polite" className="flex flex-col gap-4">
        {file ? (
          <>
            <Hero
              as="h1"
              icon={CircleCheck}
              tone="good"
              title={t('unlock.ready')}
              text={t('unlock.ready_text')}
            />
            <Button icon={Download} onClick={() => saveDownload(file)}>
              {t('unlock.again')}
            </Button>
          </>
        ) : (
          <UnlockForm title={t('unlock.statement')} unlock={unlock} />
        )}
      </div>
    </Page>
  );
}

function Receipt({ receipt }: { receipt: CountReceipt }): ReactElement {
  const { t, i18n } = useTranslation();
  const { church, name, currency, is_void: isVoid } = receipt;
  const lines = receipt.lines.flatMap((line): Fact[] => [
    [nameIn(line.names, i18n.language), formatMoney(line.amount_minor, currency)],
    [t('gift.tithe_for'), formatTitheMonths(line.tithe_months, i18n.language)],
    [t('gift.reference'), line.reference],
  ]);
  return (
    <>
      <Hero
        as="h1"
        icon={isVoid ? CircleSlash : CircleCheck}
        tone={isVoid ? 'waiting' : 'good'}
        title={isVoid ? t('unlock.void') : formatMoney(receipt.total_minor, currency)}
        text={t(isVoid ? 'unlock.void_text' : 'unlock.received', { church, name })}
      />
      <Facts rows={[[t('gift.date'), formatDay(receipt.day)], ...lines]} />
    </>
  );
}

export function UnlockReceiptPage(): ReactElement {
  const { t } = useTranslation();
  const { token = '' } = useParams();
  const [receipt, setReceipt] = useState<CountReceipt>();
  const unlock = (fact: string): Promise<Failure | undefined> =>
    runMutation({ call: unlockCountReceipt, params: { token }, body: { fact } }, setReceipt);
  return (
    <Page title={t('unlock.receipt')} heading="own">
      <div aria-live="polite" className="flex flex-col gap-4">
        {receipt ? (
          <Receipt receipt={receipt} />
        ) : (
          <UnlockForm title={t('unlock.receipt')} unlock={unlock} />
        )}
      </div>
    </Page>
  );
}
