import { ChevronRight } from 'lucide-react';
import {
  Fragment,
  useEffect,
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from 'react';
import { useTranslation } from 'react-i18next';
import { listMapNodes } from '#common/churches/api/church-map.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { Badge } from '#src/components/badge.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import { formatCount } from '#src/staff/format.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

interface ChurchTreeProps {
  open: ReadonlySet<string>;
  selected: string;
  onToggle: (id: string) => void;
  onSelect: (id: string) => void;
}

interface BranchProps extends Pick<ChurchTreeProps, 'open' | 'selected'> {
  /** Makes a church's id an element's. */
  prefix: string;
  active: string;
  parentId?: string;
  depth: number;
  page?: number;
}

const ITEM =
  'flex min-h-11 cursor-pointer items-center gap-2 rounded-xl pr-3 -outline-offset-2 outline-accent hover:bg-well aria-selected:bg-accent-wash group-focus-visible:data-[active=true]:outline-2';
const MORE = 'more';

/** The churches under one, fetched when it is first opened. They are rows of one flat list, told apart by level. */
function Branch(props: BranchProps): ReactElement {
  const { t } = useTranslation();
  const { prefix, active, open, selected, parentId, depth, page = 1 } = props;
  const { data, failure } = useStaffQuery({
    call: listMapNodes,
    query: { parent_id: parentId, page, limit: MAX_PAGE_SIZE },
  });
  const rowOf = (id: string): object => ({
    id: prefix + id,
    'data-id': id,
    'data-parent': parentId,
    'data-active': id === active,
    'aria-level': depth,
    style: { paddingLeft: `${(depth - 1) * 1.25}rem` },
  });
  const moreId = `${MORE}-${parentId}-${page}`;
  const note = (text: string): ReactElement => (
    <div role="treeitem" aria-selected={false} className={`${ITEM} text-soft`} {...rowOf(moreId)}>
      <span className="pl-10">{text}</span>
    </div>
  );
  if (!data) return note(failure ? failureText(t, failure) : t('shell.loading'));
  const first = (page - 1) * MAX_PAGE_SIZE;
  return (
    <>
      {data.data.map(({ _id, name, status, child_count: children }, index) => (
        <Fragment key={_id}>
          <div
            role="treeitem"
            aria-selected={_id === selected}
            aria-expanded={children > 0 ? open.has(_id) : undefined}
            aria-setsize={data.total}
            aria-posinset={first + index + 1}
            className={ITEM}
            {...rowOf(_id)}
          >
            <span data-toggle className="-mr-2 grid size-10 shrink-0 place-items-center text-soft">
              {children > 0 && (
                <ChevronRight className={`size-5 ${open.has(_id) ? 'rotate-90' : ''}`} />
              )}
            </span>
            <span className="min-w-0 grow py-1 font-medium">{name}</span>{' '}
            {status !== 'approved' && (
              <Badge status={status} label={t(`approval.status.${status}`)} />
            )}{' '}
            {children > 0 && (
              <span className="text-soft tabular-nums">{formatCount(children)}</span>
            )}
          </div>
          {children > 0 && open.has(_id) && (
            <Branch {...props} parentId={_id} depth={depth + 1} page={1} />
          )}
        </Fragment>
      ))}
      {first + MAX_PAGE_SIZE < data.total &&
        (open.has(moreId) ? <Branch {...props} page={page + 1} /> : note(t('tree.show_more')))}
    </>
  );
}

/** One tab stop. Arrows, Home, End and first letters move in it, and Enter chooses. */
export function ChurchTree({ open, selected, onToggle, onSelect }: ChurchTreeProps): ReactElement {
  const { t } = useTranslation();
  const prefix = useId();
  const tree = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState(selected);
  const items = (): HTMLElement[] => [
    ...(tree.current?.querySelectorAll<HTMLElement>('[role=treeitem]') ?? []),
  ];

  // The chosen church appears only once the branches above it have loaded.
  useEffect(() => {
    const box = tree.current;
    if (!box || !selected) return undefined;
    const reveal = (): void => {
      const item = document.getElementById(prefix + selected);
      if (!item) return;
      watcher.disconnect();
      const top = item.offsetTop - box.scrollTop;
      if (top < 0 || top + item.offsetHeight > box.clientHeight)
        box.scrollTop = item.offsetTop - box.clientHeight / 2;
    };
    const watcher = new MutationObserver(reveal);
    watcher.observe(box, { childList: true });
    reveal();
    return () => watcher.disconnect();
  }, [prefix, selected]);

  function choose(item: HTMLElement): void {
    const { id = '' } = item.dataset;
    if (!id.startsWith(MORE)) onSelect(id);
    if (id.startsWith(MORE) || item.ariaExpanded === 'false') onToggle(id);
  }

  function onClick({ target }: MouseEvent): void {
    const item = (target as Element).closest<HTMLElement>('[role=treeitem]');
    if (!item?.dataset.id) return;
    setActive(item.dataset.id);
    if (item.ariaExpanded && (target as Element).closest('[data-toggle]'))
      onToggle(item.dataset.id);
    else choose(item);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const all = items();
    const at = all.findIndex(({ dataset }) => dataset.id === active);
    const item = all[at];
    const opens = key === 'ArrowRight' && item?.ariaExpanded === 'false';
    const closes = key === 'ArrowLeft' && item?.ariaExpanded === 'true';
    const moves: Record<string, HTMLElement | undefined> = {
      ArrowDown: all[at + 1],
      ArrowUp: all[at - 1],
      ArrowRight: item?.ariaExpanded ? all[at + 1] : item,
      ArrowLeft: all.find(({ dataset }) => dataset.id === item?.dataset.parent),
      Home: all[0],
      End: all.at(-1),
    };
    if (opens || closes) onToggle(active);
    else if (item && (key === 'Enter' || key === ' ')) choose(item);
    else if (key in moves || /^\p{L}$/u.test(key)) {
      const startsSo = ({ textContent }: HTMLElement): boolean =>
        foldName(textContent).startsWith(foldName(key));
      const next = key in moves ? moves[key] : [...all.slice(at + 1), ...all].find(startsSo);
      next?.scrollIntoView({ block: 'nearest' });
      setActive(next?.dataset.id ?? active);
    } else return;
    event.preventDefault();
  }

  function onFocus(): void {
    const shown = items().map(({ dataset }) => dataset.id);
    if (!shown.includes(active)) setActive(shown[0] ?? '');
  }

  return (
    <div
      ref={tree}
      role="tree"
      tabIndex={0}
      aria-label={t('console.menu.church_map')}
      aria-activedescendant={active ? prefix + active : undefined}
      className="group card relative max-h-[70dvh] overflow-y-auto p-2 text-sm"
      onFocus={onFocus}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <Branch prefix={prefix} active={active} open={open} selected={selected} depth={1} />
    </div>
  );
}
