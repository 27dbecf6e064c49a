/** The id of a copy, from its number `n`. */
export const COPY_ID = 'md5(n::text)::uuid';

/** Copies the one row that `from` names, which is far quicker than making as many. Changes are SQL. */
export async function copyRow(app, from, copies, changes) {
  const [table] = from.split(' ');
  const pairs = Object.entries(changes).map(([column, value]) => `'${column}', ${String(value)}`);
  await app.rows(`insert into ${table} select copy.* from (select * from ${from} limit 1) t,
    generate_series(1, ${copies}) n,
    jsonb_populate_record(null::${table}, to_jsonb(t) || jsonb_build_object(${pairs.join(', ')})) copy;`);
  await app.rows(`analyze ${table}`);
}

/** Copies an unpaid gift. The copies' references are COPY1, COPY2 and so on. */
export async function copyGift(app, { _id }, copies) {
  const [id, reference] = [COPY_ID, "'COPY' || n"];
  const copy = (table, key, changes = {}) =>
    copyRow(app, `${table} where ${key} = '${_id}'`, copies, { [key]: id, ...changes });
  await copy('payments', 'id', { reference });
  await copy('attempts', 'payment_id', { reference: `${reference} || '-1'` });
  await copy('gifts', 'id', { reference, device_gift_id: id });
  await copy('gift_lines', 'gift_id');
}
