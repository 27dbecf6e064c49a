import { Download, FileText, HandCoins, Paperclip, Unlink } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadMemberStatement } from '#common/giving/api/statements.ts';
import {
  attachGift,
  detachGift,
  listGuestGifts,
  listMemberGifts,
} from '#common/members/api/roll-ties.ts';
import type { RollMember } from '#common/members/api/roll.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { SendOneStatement } from '#src/church/giving/statements/send-one-statement.tsx';
import { useStatementPeriod } from '#src/church/giving/statements/statement-period.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { DownloadProgress } from '#src/components/download-progress.tsx';
import { Row } from '#src/components/rows.tsx';
import { describeGiven } from '#src/features/giving/history/describe-given.ts';
import { typesOf } from '#src/features/giving/recurring/plan-row.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useDownload } from '#src/lib/use-download.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { GiftBadge, giverOf } from '#src/staff/giving/gift-columns.tsx';
import { IconButton } from '#src/staff/icon-button.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';
import { MOST_FOUND, SearchDialog } from './search-dialog.tsx';

interface DialogProps {
  member: RollMember;
  onClose: () => void;
}

function AttachDialog({ member, onClose }: DialogProps): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [typed, setTyped] = useState('');
  const query = useStaffQuery({
    call: listGuestGifts,
    query: { ...useChurch().at, q: useDebounced(typed).trim(), limit: MOST_FOUND },
  });
  const attach = (gift_id: string): void =>
    runAction(
      { call: attachGift, params: { id: member._id, gift_id } },
      t('roll.attached', { name: member.name }),
      onClose,
    );
  return (
    <SearchDialog
      title={t('roll.attach')}
      text={t('roll.attach_text', { name: member.name })}
      typed={typed}
      query={query}
      onType={setTyped}
      onClose={onClose}
      rowsOf={(found) =>
        found.map((gift) => (
          <Row
            key={gift._id}
            label={giverOf(t, gift) ?? gift.reference}
            detail={`${formatDay(gift.gift_day)} · ${describeGiven(t, gift.method)}`}
            end={
              <span className="shrink-0 font-semibold tabular-nums">
                {formatMoney(gift.total_minor, gift.currency)}
              </span>
            }
            onClick={() => attach(gift._id)}
          />
        ))
      }
    />
  );
}

function MemberStatementDialog({ member, onClose }: DialogProps): ReactElement {
  const { t } = useTranslation();
  const downloader = useDownload();
  const { range, fields } = useStatementPeriod();
  return (
    <Dialog title={t('history.statement')} dismiss="close" onClose={onClose}>
      {fields}
      <Button
        look="main"
        icon={Download}
        disabled={!range}
        onClick={() =>
          range &&
          downloader.start({
            call: downloadMemberStatement,
            params: { id: member._id },
            query: { ...range, language: currentLanguage() },
          })
        }
      >
        {t('history.download_pdf')}
      </Button>
      {range && (
        <SendOneStatement
          key={range.from + range.to}
          memberId={member._id}
          range={range}
          onSent={onClose}
        />
      )}
      <DownloadProgress of={downloader} />
    </Dialog>
  );
}

/** What a member gave to this church. */
export function MemberGifts({ member }: { member: RollMember }): ReactElement {
  const { t, i18n } = useTranslation();
  const { church, pathTo } = useChurch();
  const runAction = useRunAction();
  const [open, setOpen] = useState<'attach' | 'statement'>();
  const [detaching, setDetaching] = useState<string>();
  const close = (): void => setOpen(undefined);
  const mayChange = church.permissions.manage_roll;
  const detach = (gift_id: string): void =>
    runAction({ call: detachGift, params: { id: member._id, gift_id } }, t('roll.detached'));
  return (
    <>
      <h2 className="font-semibold">{t('roll.gifts')}</h2>
      <ResourceList
        label={t('roll.gifts')}
        call={listMemberGifts}
        params={{ id: member._id }}
        actions={
          <>
            <Button icon={FileText} onClick={() => setOpen('statement')}>
              {t('history.statement')}
            </Button>
            {mayChange && (
              <Button icon={Paperclip} onClick={() => setOpen('attach')}>
                {t('roll.attach')}
              </Button>
            )}
          </>
        }
        empty={{ icon: HandCoins, title: t('roll.no_gifts'), text: t('roll.no_gifts_text') }}
        columns={[
          { title: t('gift.date'), card: 'under', cell: (gift) => formatDay(gift.gift_day) },
          {
            title: t('give.offering_type'),
            card: 'title',
            cell: ({ _id, lines }) => (
              <RowLink to={pathTo(`/transactions/${_id}`)}>{typesOf(lines, i18n.language)}</RowLink>
            ),
          },
          {
            title: t('gift.method'),
            card: 'under',
            cell: ({ _id, method, attached }) => (
              <div className="flex items-center gap-1">
                {describeGiven(t, method)}
                {attached && mayChange && (
                  <IconButton
                    icon={Unlink}
                    label={t('roll.detach')}
                    onClick={() => setDetaching(_id)}
                  />
                )}
              </div>
            ),
          },
          {
            title: t('give.amount'),
            amount: (gift) => formatMoney(gift.total_minor, gift.currency),
          },
          { status: (gift) => <GiftBadge gift={gift} /> },
        ]}
      />
      {detaching !== undefined && (
        <Confirm
          title={member.name}
          text={t('roll.detach_text')}
          action={t('roll.detach')}
          onConfirm={() => detach(detaching)}
          onClose={() => setDetaching(undefined)}
        />
      )}
      {open === 'attach' && <AttachDialog member={member} onClose={close} />}
      {open === 'statement' && <MemberStatementDialog member={member} onClose={close} />}
    </>
  );
}
