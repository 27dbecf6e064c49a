import type { TFunction } from 'i18next';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { useSyncExternalStore, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { formatCount } from './format.ts';
import { RowCheckbox, type RowSelection } from './row-checkbox.tsx';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** A number, aligned right. */
  figure?: true;
  /** The list's `sort` that orders by it. */
  sort?: string;
  /** Where a phone's card shows it. By default, on a labelled line of its own. */
  card?: 'title' | 'under' | 'aside' | 'hidden';
}

/** A column, a shorthand for a common kind of column, or false to leave it out. */
export type ColumnDef<Row> =
  | Column<Row>
  // A whole number.
  | (Omit<Column<Row>, 'cell' | 'figure'> & { count: (row: Row) => number })
  // A figure that a phone shows beside the card's title.
  | (Pick<Column<Row>, 'title' | 'sort'> & { amount: (row: Row) => ReactNode })
  // The row's status badge, under the title "Status".
  | { status: (row: Row) => ReactNode }
  | false;

interface DataTableProps<Row> {
  ticks?: RowSelection<Row>;

  label: string;
  columns: ColumnDef<Row>[];
  rows: Row[];
  /** A last row in bold. */
  total?: Row;
  sort?: string;
  onSort?: (sort: string) => void;
}

const WIDE = '(min-width: 48rem)';
const WHOLE_ROW = 'whole-row font-medium text-accent after:absolute after:inset-0';

function onResize(listener: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

function expandColumn<Row>(t: TFunction, column: Exclude<ColumnDef<Row>, false>): Column<Row> {
  if ('status' in column) return { title: t('history.status'), card: 'aside', cell: column.status };
  if ('amount' in column) return { ...column, figure: true, card: 'aside', cell: column.amount };
  if ('count' in column)
    return { ...column, figure: true, cell: (row) => formatCount(column.count(row)) };
  return column;
}

/** Makes its whole row or card a link. */
export function RowLink({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return (
    <Link to={to} className={WHOLE_ROW}>
      {children}
    </Link>
  );
}

/** Makes its whole row or card a button. */
export function RowButton({
  onClick,
  children,
}: {
  onClick: () => void;
  children: ReactNode;
}): ReactElement {
  return (
    <button type="button" className={`min-h-6 text-left ${WHOLE_ROW}`} onClick={onClick}>
      {children}
    </button>
  );
}

function Header<Row>({
  column,
  sort,
  onSort,
}: { column: Column<Row> } & Pick<DataTableProps<Row>, 'sort' | 'onSort'>): ReactElement {
  const descending = sort === `-${column.sort}`;
  const order = descending
    ? 'descending'
    : column.sort !== undefined && sort === column.sort
      ? 'ascending'
      : undefined;
  const Icon = order === undefined ? ChevronsUpDown : descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      aria-sort={order}
      className={`h-10 px-3 py-1 font-semibold ${column.figure ? 'text-right' : 'text-left'}`}
    >
      {column.sort !== undefined && onSort ? (
        <button
          type="button"
          className="inline-flex min-h-8 items-center gap-1 hover:text-ink"
          onClick={() => onSort(`${descending ? '' : '-'}${column.sort}`)}
        >
          {column.title}
          <Icon className="size-3.5" />
        </button>
      ) : (
        column.title
      )}
    </th>
  );
}

function Card<Row>({
  columns,
  row,
  bold,
  tick,
}: {
  columns: Column<Row>[];
  row: Row;
  bold: boolean;
  tick: ReactNode;
}): ReactElement {
  const placed = (place: Column<Row>['card']): Column<Row>[] =>
    columns.filter(({ card }) => card === place);
  return (
    <li
      className={`relative px-4 py-3 tabular-nums has-[.whole-row:hover]:bg-well ${bold ? 'bg-well' : ''}`}
    >
      <div className="flex items-start justify-between gap-3">
        {tick}
        <div className={`min-w-0 grow ${bold ? 'font-bold' : 'font-medium'}`}>
          {placed('title').map(({ title, cell }) => (
            <div key={title}>{cell(row)}</div>
          ))}
          {placed('under').map(({ title, cell }) => (
            <div key={title} className="text-sm font-normal text-soft">
              {cell(row)}
            </div>
          ))}
        </div>
        <div className="flex shrink-0 flex-col items-end font-semibold">
          {placed('aside').map(({ title, cell }) => (
            <div key={title}>{cell(row)}</div>
          ))}
        </div>
      </div>
      <dl className="text-sm empty:hidden">
        {placed(undefined).map(({ title, cell, figure }) => {
          const value = cell(row);
          return value ? (
            <div key={title} className="flex justify-between gap-3">
              <dt className={`text-soft ${figure ? '' : 'shrink-0'}`}>{title}</dt>
              <dd className={`text-right ${figure ? 'shrink-0' : 'min-w-0'}`}>{value}</dd>
            </div>
          ) : null;
        })}
      </dl>
    </li>
  );
}

/** A dense table on a desk, and cards on a phone. */
export function DataTable<Row extends object>({
  label,
  rows,
  total,
  sort,
  onSort,
  ticks,
  ...props
}: DataTableProps<Row>): ReactElement {
  const { t } = useTranslation();
  const wide = useSyncExternalStore(onResize, () => matchMedia(WIDE).matches);
  const columns = props.columns.flatMap((column) => (column ? expandColumn(t, column) : []));
  const all = total ? [...rows, total] : rows;
  const keyOf = (row: Row, index: number): string => String('_id' in row ? row._id : index);
  const tickOf = (row: Row): ReactNode =>
    ticks && <RowCheckbox ticks={ticks} rows={[row]} label={ticks.nameOf(row)} />;
  if (!wide) {
    return (
      <ul aria-label={label} className="card divide-y divide-line overflow-hidden">
        {all.map((row, index) => (
          <Card
            key={keyOf(row, index)}
            columns={columns}
            row={row}
            bold={row === total}
            tick={tickOf(row)}
          />
        ))}
      </ul>
    );
  }
  return (
    <div className="card relative overflow-x-auto">
      <table aria-label={label} className="w-full text-sm tabular-nums">
        <thead className="text-xs text-soft">
          <tr>
            {ticks && (
              <th scope="col" className="w-9 pl-3">
                <RowCheckbox ticks={ticks} rows={rows} />
              </th>
            )}
            {columns.map((column) => (
              <Header key={column.title} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {all.map((row, index) => (
            <tr
              key={keyOf(row, index)}
              className={`relative border-t border-line has-[.whole-row:hover]:bg-well ${row === total ? 'bg-well font-bold' : ''}`}
            >
              {ticks && <td className="pl-3">{tickOf(row)}</td>}
              {columns.map(({ title, cell, figure }) => (
                <td
                  key={title}
                  className={`px-3 py-2.5 ${figure ? 'text-right whitespace-nowrap' : ''}`}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
