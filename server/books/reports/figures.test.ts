import { expect, onTestFinished, vi } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { GIFTS, refusal, SETTLEMENTS, test } from '#server/testing/test-church.ts';
import { BY_WALLET, liveUntil } from '#server/testing/test-member.ts';
import { rollUpTotals } from '../core/roll-up-totals.ts';

const DASHBOARD = ['stats', 'offerings-graph', 'churches'].map((at) => `church/dashboard/${at}`);
const DECEMBER = 'from=2026-12-01&to=2026-12-31';
const JANUARY = 'from=2027-01-01&to=2027-01-31';

const blockOf = async (client, path) => (await client.read(path)).currencies[0];
const textOf = async (client, path) => (await readPdf(await client.read(path))).join(' ');

test("case 14: a December gift refunded in January leaves the church's December standing, and the giver's year at zero", async ({
  app,
  office,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  app.setTime('2026-12-28T10:00Z');
  const gift = await office.paid({ lines: app.lines({ Tithe: 20_000 }) }, 'member');
  const closed = await blockOf(grace, `${GIFTS}/report?${DECEMBER}`);
  expect(closed.total).toMatchObject({ gift_count: 1, giving_minor: 20_000, fees_minor: 390 });

  app.setTime('2027-01-04T10:00Z');
  await office.refunded('grace', gift, 20_000);

  const correction = { gift_count: 0, refunded_minor: 20_000, giving_minor: -20_000 };
  for (const client of [grace, office.as('hq')]) {
    expect(await blockOf(client, `${GIFTS}/report?${DECEMBER}`)).toEqual(closed);
    expect((await blockOf(client, `${GIFTS}/report?${JANUARY}`)).total).toMatchObject(correction);
    expect((await blockOf(client, DASHBOARD[0])).month.current).toMatchObject(correction);
    expect(await client.list(`${GIFTS}?${JANUARY}`)).toMatchObject([
      { _id: gift._id, status: 'refunded', in_range: correction },
    ]);
  }
  expect(await textOf(member, 'member/statement?year=2026')).toMatch(/Given GH₵ ?0\.00/u);
  const next = await textOf(member, 'member/statement?year=2027');
  expect(next).toMatch(/Given GH₵ ?0\.00/u);
  expect(next).not.toContain('200.00');
});

test("case 16: an assembly that moves in April leaves both districts' March as it was", async ({
  app,
  office,
}) => {
  const { ids, as } = office;
  const ofDistricts = (month) =>
    Promise.all(
      [ids.MADINA, ids.TEMA].map(async (id) => {
        const range = `from=2027-${month}-01&to=2027-${month}-${month === '03' ? 31 : 30}`;
        const { rows } = await blockOf(
          as('area'),
          `${GIFTS}/report?church_id=${id}&${range}&group_by=church`,
        );
        return rows.map((row) => `${row.label} ${row.giving_minor}`);
      }),
    );
  app.setTime('2027-03-14T10:00Z');
  const early = await office.paid();
  await office.paid({ church_id: ids.HARBOUR, lines: app.lines({ Tithe: 700 }) });
  const march = [['Grace Assembly 5000'], ['Harbour Light Assembly 700']];
  expect(await ofDistricts('03')).toEqual(march);

  app.setTime('2027-04-04T10:00Z');
  expect(await refusal(office.move('GRACE', 'KUMASI'))).toBe('wrong_level parent_id');
  expect(await refusal(office.move('ACCRA', 'MADINA'))).toBe('tree_cycle parent_id');
  await ok(office.move('GRACE', 'TEMA'));
  const late = await office.paid({ lines: app.lines({ Tithe: 900 }) });
  await office.refunded('grace', early, 1000);
  await rollUpTotals(app.ctx);

  expect(await ofDistricts('03')).toEqual(march);
  expect(await ofDistricts('04')).toEqual([['Grace Assembly -1000'], ['Grace Assembly 900']]);
  expect(await as('district').list(GIFTS)).toMatchObject([{ _id: early._id }]);
  expect(await refusal(as('district').get(`${GIFTS}/${late._id}`))).toBe('gift_not_found id');
  expect(await as('grace').list(GIFTS)).toHaveLength(2);
});

test('a dashboard compares periods and counts givers and recurring income, and reads no gift or ledger line', async ({
  app,
  office,
}) => {
  app.setTime('2026-12-27T10:00Z');
  await office.paid({}, 'member');
  app.setTime('2027-01-03T10:00Z');
  for (const role of ['member', 'member', undefined]) await office.paid({}, role);
  await office.paid({ church_id: office.ids.SHALOM }, 'member');
  await office.as('member').plan({ method: BY_WALLET, lines: app.lines({ Tithe: 1200 }) });
  await rollUpTotals(app.ctx);

  expect(await blockOf(office.as('grace'), DASHBOARD[0])).toMatchObject({
    week: {
      current: { from: '2027-01-03', giving_minor: 15_000, gift_count: 3, giver_count: 2 },
      previous: { from: '2026-12-27', to: '2026-12-27', giving_minor: 5000, giver_count: 1 },
    },
    recurring: { active_count: 1, trouble_count: 0, monthly_minor: 5200 },
  });
  expect((await blockOf(office.as('hq'), DASHBOARD[0])).today.current).toMatchObject({
    gift_count: 4,
    giver_count: 2,
  });

  const compiled = vi.spyOn(app.ctx.db.dialect, 'sqlToQuery');
  onTestFinished(() => compiled.mockRestore());
  for (const path of [...DASHBOARD, `${GIFTS}/report`]) {
    await office.as('grace').read(path);
    for (const code of ['HQ', 'ACCRA', 'MADINA', 'GRACE'])
      await office.as('hq').read(`${path}?church_id=${office.ids[code]}`);
  }
  const run = compiled.mock.results.map(({ value }) => value.sql).join('\n');
  expect(run).toMatch(/ledger_rollups/u);
  expect(
    run.match(/\b(gifts|gift_lines|payments|attempts|ledger_entries|ledger_lines)\b/gu),
  ).toBeNull();
});

test('a recurring offering whose card was declined is listed first and counted, until it is paid', async ({
  app,
  office,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  await member.saveCard();
  const byCard = await member.plan();
  app.pass(1000);
  await member.plan({ method: BY_WALLET, start_day: '2027-02-07' });
  const troubled = async () => (await blockOf(grace, DASHBOARD[0])).recurring.trouble_count;
  app.control({ savedCards: 'decline' });
  await liveUntil(app, '2027-01-11T00:00Z');
  expect(await grace.list('church/recurring-offerings')).toMatchObject([
    { _id: byCard._id, in_trouble: true },
    { in_trouble: false },
  ]);
  expect(await troubled()).toBe(1);

  const [{ reference }] = await grace.list(`${GIFTS}?status=failed`);
  await app.act({ reference, attempt: 1 }, 'approve');
  expect(await troubled()).toBe(0);
});

test('a bad range is refused with its cause, and none breaks the server', async ({ office }) => {
  const lists = [GIFTS, `${GIFTS}/export/all`, SETTLEMENTS, `${SETTLEMENTS}/export/all`];
  for (const path of [...DASHBOARD.slice(1), `${GIFTS}/report`, ...lists]) {
    const ask = (range) => office.as('district').get(`${path}?${range}`);
    expect(await refusal(ask('from=2027-01-02&to=2027-01-01')), path).toBe('end_before_start to');
    expect(await refusal(ask('from=2027-02-30')), path).toBe('invalid_request from');
    for (const range of [
      'from=0001-01-01',
      'to=0001-01-01',
      'from=1000-01-01&to=2999-12-31',
      'from=1900-01-01&to=2999-12-31',
      'from=9999-12-30&to=9999-12-31',
    ])
      expect((await ask(range)).status, `${path}?${range}`).toBeLessThan(500);
  }
  expect(
    await refusal(office.as('grace').get(`${DASHBOARD[1]}?from=2020-01-01&interval=day`)),
  ).toBe('range_too_long from');
});

test("a church's own type takes gifts until archived, and prints on its report and poster", async ({
  app,
  office,
}) => {
  const [grace, bethel] = [office.as('grace'), office.as('bethel')];
  const add = (names) => grace.post('church/offering-types', { names });
  expect(await refusal(add({ en: 'Other', fr: 'dime' }))).toBe('name_taken names.fr');
  const { _id } = await ok(add({ en: 'Afɛ Harvest', de: 'Erntedank' }));
  const lines = [{ offering_type_id: _id, amount_minor: 123_400 }, ...app.lines({ Tithe: 600 })];
  await office.paid({ lines });

  const report = await textOf(grace, `${GIFTS}/report?format=pdf&${JANUARY}`);
  expect(report).toMatch(/Grace Assembly.*01-01-2027.*31-01-2027.*GH₵ ?1,240\.00/u);
  expect(report).toContain('Afɛ Harvest 1 1,234.00 0.00 24.06 1,209.94');
  expect(report).toContain('Total 1 1,240.00 0.00 24.18 1,215.82');
  const poster = `church/poster?offering_type_id=${_id}`;
  for (const [language, name] of Object.entries({ de: 'Erntedank', fr: 'Afɛ', pt: 'Afɛ' })) {
    for (const path of [poster, `${GIFTS}/report/download?group_by=type`]) {
      const text = await textOf(grace, `${path}&language=${language}`);
      expect(text).toContain(name);
      expect(text).not.toMatch(/documents\.|messages\.|\{\{/u);
    }
  }
  expect(await readPdf(await grace.read(poster))).toEqual([
    expect.stringContaining('give.example.org/give?church=GRACE'),
  ]);

  const archive = (by) => by.send('PUT', `church/offering-types/${_id}`, { archived: true });
  expect(await refusal(bethel.get(poster))).toBe('offering_type_not_accepted offering_type_id');
  expect(await refusal(archive(bethel))).toBe('not_found id');
  await ok(archive(grace));
  expect((await app.post('give/initialize', app.gift({ lines }))).body.code).toBe(
    'offering_type_not_accepted',
  );
  expect((await blockOf(grace, `${GIFTS}/report`)).rows[0].label).toBe('Afɛ Harvest');
});
