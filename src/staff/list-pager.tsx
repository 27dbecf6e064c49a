import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Page } from '#common/platform/api/fields.ts';
import { DEFAULT_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { Button } from '#src/components/button.tsx';
import { inputClass } from '#src/components/text-field.tsx';
import type { FilterValues } from './filter-bar.tsx';

const PAGE_SIZES = ['50', '100', '150', '250', '500'];

interface ListPagerProps {
  /** Undefined while it loads. The pager stays, to remember the cursors of earlier pages. */
  page: Page<unknown> | undefined;
  onChange: (changes: FilterValues) => void;
}

/** Goes on by cursor where the list has one, so that a deep page costs no more than the first. */
export function ListPager({ page: shown, onChange }: ListPagerProps): ReactElement | null {
  const { t } = useTranslation();
  const cursors = useRef(new Map<number, string>());
  if (!shown || shown.data.length === 0) return null;
  const { page, limit, total, total_capped: capped, next_cursor: cursor, data } = shown;
  const first = (page - 1) * limit + 1;
  const digits = (value: number): string => value.toLocaleString('en-US');
  const hasMore = cursor !== undefined || page * limit < total;
  function goTo(wanted: number): void {
    if (cursor !== undefined) cursors.current.set(page + 1, cursor);
    onChange({ page: String(wanted), cursor: cursors.current.get(wanted) ?? '' });
    window.scrollTo(0, 0);
  }
  return (
    <div className="flex flex-wrap items-center gap-2 text-sm text-soft tabular-nums">
      <output className="grow">
        {t('staff.rows', {
          first: digits(first),
          last: digits(first + data.length - 1),
          total: digits(total) + (capped ? '+' : ''),
        })}
      </output>
      {total > DEFAULT_PAGE_SIZE && (
        <>
          <select
            aria-label={t('staff.page_size')}
            value={limit}
            onChange={({ target }) => onChange({ limit: target.value })}
            className={`${inputClass(false)} w-auto! text-ink`}
          >
            {PAGE_SIZES.map((size) => (
              <option key={size}>{size}</option>
            ))}
          </select>
          <Button
            icon={ChevronLeft}
            aria-label={t('staff.previous')}
            disabled={page === 1}
            className="text-ink"
            onClick={() => goTo(page - 1)}
          />
          <Button
            icon={ChevronRight}
            aria-label={t('staff.next')}
            disabled={!hasMore}
            className="text-ink"
            onClick={() => goTo(page + 1)}
          />
        </>
      )}
    </div>
  );
}
