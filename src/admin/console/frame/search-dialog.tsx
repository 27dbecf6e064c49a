import {
  CalendarDays,
  Church,
  Landmark,
  ReceiptText,
  ShieldUser,
  Tickets,
  UserRound,
  UsersRound,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { searchEverything, type Found } from '#common/console/api/admin-home.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { Dialog } from '#src/components/dialog.tsx';
import { inputClass } from '#src/components/text-field.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import type { MenuItem } from '#src/lib/menu-item.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';

const KINDS: Record<Found['kind'], { icon: LucideIcon; pathOf: (found: Found) => string }> = {
  user: { icon: UserRound, pathOf: ({ _id }) => `/admin/users/${_id}` },
  admin: { icon: ShieldUser, pathOf: ({ name }) => `/admin/admins?q=${encodeURIComponent(name)}` },
  member: {
    icon: UsersRound,
    pathOf: ({ _id, name }) => `/admin/churches/${_id}/members?q=${encodeURIComponent(name)}`,
  },
  church: { icon: Church, pathOf: ({ _id }) => `/admin/churches/${_id}` },
  gift: { icon: ReceiptText, pathOf: ({ _id }) => `/admin/transactions/${_id}` },
  event: { icon: CalendarDays, pathOf: ({ _id }) => `/admin/events/${_id}` },
  booking: { icon: Tickets, pathOf: ({ _id, name }) => `/admin/events/${_id}/bookings?q=${name}` },
  settlement: { icon: Landmark, pathOf: ({ _id }) => `/admin/settlements/${_id}` },
};

interface Option {
  path: string;
  icon: LucideIcon;
  name: string;
  detail?: string;
}

/** Finds people, churches, references and the console's own sections. Arrows choose, and Enter opens. */
export function SearchDialog({
  sections,
  onClose,
}: {
  sections: MenuItem[];
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const q = useDebounced(typed.trim());
  const { data, failure } = useStaffQuery(
    q.length < 2 ? null : { call: searchEverything, query: { q } },
  );
  const current = q === typed.trim();

  const options: Option[] = [
    ...sections
      .map(({ path, icon, label }) => ({ path, icon, name: t(label) }))
      .filter(({ name }) => typed.trim() !== '' && foldName(name).includes(foldName(typed))),
    ...((current && data?.data) || []).map((found) => ({
      path: KINDS[found.kind].pathOf(found),
      icon: KINDS[found.kind].icon,
      name: found.name,
      detail: `${t(`console.search.kind.${found.kind}`)} · ${found.detail}`,
    })),
  ];

  useEffect(() => input.current?.focus(), []);
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [listId, active]);

  function choose(option: Option | undefined): void {
    if (!option) return;
    onClose();
    void navigate(option.path);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step !== undefined)
      setActive((active + step + options.length) % Math.max(options.length, 1));
    else if (event.key === 'Enter') choose(options[active]);
    else return;
    event.preventDefault();
  }

  const nothing = current && data !== undefined && options.length === 0;
  return (
    <Dialog title={t('console.search.title')} dismiss="close" onClose={onClose}>
      <input
        ref={input}
        role="combobox"
        aria-label={t('console.search.label')}
        placeholder={t('console.search.label')}
        aria-expanded={options.length > 0}
        aria-controls={listId}
        aria-activedescendant={options[active] && `${listId}-${active}`}
        autoComplete="off"
        maxLength={100}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        className={inputClass(false)}
      />
      {/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A native option holds no icon and no second line. */}
      <div className="h-80 overflow-y-auto">
        <div
          id={listId}
          role="listbox"
          aria-label={t('console.search.results')}
          hidden={options.length === 0}
        >
          {options.map((option, index) => (
            <button
              key={option.path + String(index)}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              aria-selected={index === active}
              onClick={() => choose(option)}
              className="flex min-h-12 w-full items-center gap-3 rounded-xl px-3 py-1.5 text-left -outline-offset-2 hover:bg-well aria-selected:bg-accent-wash"
            >
              <option.icon className="size-5 shrink-0 text-soft" />
              <span className="min-w-0 font-medium">
                {option.name}{' '}
                <span className="block truncate text-sm font-normal text-soft">
                  {option.detail}
                </span>
              </span>
            </button>
          ))}
        </div>
        {/* oxlint-enable jsx-a11y/prefer-tag-over-role */}
        <output className="block p-3 text-sm text-soft">
          {failure
            ? failureText(t, failure)
            : nothing
              ? t('history.none_found')
              : typed === '' && t('console.search.hint')}
        </output>
      </div>
    </Dialog>
  );
}
