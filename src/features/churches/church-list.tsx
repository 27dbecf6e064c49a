import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { ChurchLabel } from './church-label.tsx';

interface ChurchListProps {
  churches: readonly PublicChurch[];
  /** Where a church leads, or null if it leads nowhere. */
  linkTo: (church: PublicChurch) => string | null;
}

export function giveLink({ accepts_gifts, code }: PublicChurch): string | null {
  return accepts_gifts ? `/give?church=${encodeURIComponent(code)}` : null;
}

const ROW = 'flex min-h-16 items-center gap-2 px-3 py-2 -outline-offset-2';

export function ChurchList({ churches, linkTo }: ChurchListProps): ReactElement {
  const { t } = useTranslation();
  return (
    <ul className="card divide-y divide-line overflow-hidden">
      {churches.map((church) => {
        const to = linkTo(church);
        return (
          <li key={church._id}>
            {to === null ? (
              <div className={ROW}>
                <ChurchLabel church={church}>
                  <p className="text-sm font-medium text-warn">{t('churches.not_yet')}</p>
                </ChurchLabel>
              </div>
            ) : (
              <Link to={to} className={`${ROW} hover:bg-well`}>
                <ChurchLabel church={church} />
                <ChevronRight className="size-5 shrink-0 text-soft" />
              </Link>
            )}
          </li>
        );
      })}
    </ul>
  );
}
