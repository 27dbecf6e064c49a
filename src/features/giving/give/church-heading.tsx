import { use, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { givingPath } from '#common/churches/churches.ts';
import { LanguageSwitch } from '#src/features/platform/settings/language-switch.tsx';
import { FormPageContext } from './use-gift-draft.ts';

/** Stands in for a logo. */
function initialsOf(name: string): string {
  return (name.match(/(?<![\p{L}\p{M}'’])\p{L}/gu) ?? []).slice(0, 2).join('').toUpperCase();
}

/** The church's own name and logo, which on a phone take the place of ours. */
export function ChurchHeading({
  church,
  children,
}: {
  church: PayableChurch;
  children?: ReactNode;
}): ReactElement {
  const { t } = useTranslation();
  const typeId = use(FormPageContext)?.preset.typeId;
  return (
    <div data-own-brand className="flex items-center gap-1">
      <Link to="/give/find" className="flex min-h-12 min-w-0 grow items-center gap-3 rounded-xl">
        {church.logo_url ? (
          <img src={church.logo_url} alt="" width={44} height={44} className="size-11 rounded-xl" />
        ) : (
          <span
            aria-hidden
            className="grid size-11 shrink-0 place-items-center rounded-xl bg-accent font-bold text-on-accent"
          >
            {initialsOf(church.name)}
          </span>
        )}
        <span className="min-w-0">
          <span className="line-clamp-2 text-lg/5 font-bold tracking-tight">{church.name}</span>{' '}
          <span className="flex gap-1 text-sm text-soft">
            {church.town && <span className="truncate">{`${church.town} · `}</span>}
            <span className="shrink-0 font-medium text-accent">{t('give.change_church')}</span>
          </span>
          {children}
        </span>
      </Link>
      <LanguageSwitch path={givingPath(church.code, typeId)} />
    </div>
  );
}
