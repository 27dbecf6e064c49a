import { Fragment, use, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router-dom';
import { useOpenGifts } from '#src/features/giving/gifts/use-gifts.ts';
import type { MenuItem } from '#src/lib/menu-item.ts';
import { Menu } from '../menu.ts';

function Entry({
  path,
  search = '',
  label,
  icon: Icon,
  counted,
  count = 0,
  only,
  onSelect,
}: MenuItem): ReactElement {
  const { t } = useTranslation();
  const look = {
    className: `relative flex items-center font-medium text-soft -outline-offset-2 hover:text-ink aria-[current]:font-bold aria-[current]:text-accent max-lg:flex-1 max-lg:flex-col max-lg:justify-center max-lg:gap-0.5 max-lg:px-0.5 max-lg:text-[0.6875rem]/4 lg:min-h-9 lg:shrink-0 lg:gap-3 lg:rounded-xl lg:px-3 lg:aria-[current]:bg-accent-wash ${only === 'wide' ? 'max-lg:hidden' : ''} ${only === 'phone' ? 'lg:hidden' : ''}`,
    children: (
      <>
        <Icon className="size-6 lg:size-5" />
        {t(label)}
        {count > 0 && (
          <span className="min-w-5 rounded-full bg-warn px-1 text-center text-xs/5 font-bold text-page max-lg:absolute max-lg:top-1 max-lg:left-1/2 max-lg:ml-1.5 lg:ml-auto">
            {count}
            <span className="sr-only"> {counted && t(counted)}</span>
          </span>
        )}
      </>
    ),
  };
  return onSelect ? (
    <button type="button" onClick={onSelect} {...look} />
  ) : (
    <NavLink to={path + search} end={path === '/admin' || path === '/church'} {...look} />
  );
}

/** A tab bar under the thumb on a phone, and a vertical menu on a wide screen. */
export function Navigation(): ReactElement {
  const { t } = useTranslation();
  const openGifts = useOpenGifts().length;
  return (
    <nav
      aria-label={t('shell.menu')}
      className="z-20 flex border-line max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:h-(--tabs) max-lg:border-t max-lg:bg-card max-lg:pb-[env(safe-area-inset-bottom)] lg:flex-col lg:overflow-y-auto print:hidden"
    >
      {use(Menu).map((item) => (
        <Fragment key={item.path + item.label}>
          {item.heading && (
            <span className="mt-3 px-3 text-xs font-semibold text-soft max-lg:hidden">
              {t(item.heading)}
            </span>
          )}
          <Entry {...item} count={item.counter === 'open_gifts' ? openGifts : item.count} />
        </Fragment>
      ))}
    </nav>
  );
}
