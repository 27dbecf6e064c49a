import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router-dom';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import { useReportFailure } from '#src/lib/run-mutation.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { copyToDraft, forgetDraft, overwriteWithDraft, refusalOf, type Draft } from './drafts.ts';

export function SettlementWarning({
  lines,
}: {
  lines: { like_settlement?: boolean }[];
}): ReactElement | null {
  const { t } = useTranslation();
  const numbers = lines.flatMap((line, index) => (line.like_settlement ? index + 1 : []));
  if (numbers.length === 0) return null;
  return (
    <Notice tone="waiting" icon={TriangleAlert}>
      <strong>{t('counts.entry', { number: numbers.join(', ') })}:</strong>{' '}
      {t('counts.like_settlement_text')}
    </Notice>
  );
}

export function DuplicateWarning({ twinId }: { twinId: string }): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  return (
    <Notice tone="waiting" icon={TriangleAlert}>
      {t('counts.twin_text')}{' '}
      <Link to={pathTo(`/counts/${twinId}`)} className="underline">
        {t('counts.see_twin')}
      </Link>
    </Notice>
  );
}

/** Why the server did not take a count, and the ways on. Nothing is dropped unless its counter says so. */
export function DraftRefusal({ draft }: { draft: Draft }): ReactElement | null {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  const report = useReportFailure();
  const { pathTo } = useChurch();
  const [dropping, setDropping] = useState(false);
  const refusal = refusalOf(draft);
  if (!refusal) return null;
  const line = /^lines\.(\d+)/u.exec(refusal.field ?? '')?.[1];
  const stale = refusal.code === 'stale_edit';
  const gone = refusal.code === 'count_locked' || refusal.code === 'count_not_found';

  async function keepAsNew(): Promise<void> {
    const id = await copyToDraft(draft.churchId, { ...draft.sheet, replaces_id: undefined });
    await navigate(pathTo(`/counts/${id}/edit`), { replace: true });
    await forgetDraft(draft);
  }

  async function drop(): Promise<void> {
    await forgetDraft(draft);
    await navigate(pathTo(`/counts/${draft.countId}`), { replace: true });
  }

  return (
    <div role="alert" className="flex flex-col gap-2">
      <Notice tone="bad" icon={CircleAlert}>
        <strong className="block">{t('counts.refused')}</strong>
        {line !== undefined && `${t('counts.entry', { number: Number(line) + 1 })}: `}
        {stale ? t('counts.changed_elsewhere') : failureText(t, refusal)}
      </Notice>
      {(stale || gone) && (
        <div className="flex flex-wrap gap-2 text-sm">
          <Button
            onClick={() => (stale ? report(overwriteWithDraft(draft)) : reportWrite(keepAsNew()))}
          >
            {t(stale ? 'counts.keep_mine' : 'counts.keep_as_new')}
          </Button>
          <Button onClick={() => setDropping(true)}>{t('counts.drop_mine')}</Button>
        </div>
      )}
      {dropping && (
        <Confirm
          title={t('counts.drop_mine')}
          text={t('counts.drop_mine_text')}
          action={t('counts.drop_mine')}
          onConfirm={() => reportWrite(drop())}
          onClose={() => setDropping(false)}
        />
      )}
    </div>
  );
}
