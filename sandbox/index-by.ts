/** Looks up a list that grows to many thousands in a benchmark, so that its index only catches up. */
export function indexBy<Row>(keyOf: (row: Row) => string): (rows: Row[]) => Map<unknown, Row> {
  const indexes = new WeakMap<Row[], Map<unknown, Row>>();
  return (rows) => {
    const index = indexes.get(rows) ?? new Map<unknown, Row>();
    indexes.set(rows, index);
    // A test may have emptied it.
    const last = rows[index.size - 1];
    if (!last || index.get(keyOf(last)) !== last) index.clear();
    for (const row of rows.slice(index.size)) index.set(keyOf(row), row);
    return index;
  };
}
