import { addUp } from '#common/books/returns/figures.ts';
import {
  closingDay,
  monthOf,
  monthsFrom,
  shiftMonth,
  weeksOf,
} from '#common/books/returns/months.ts';
import { SHARE_LEVELS, type ReceiverLevel, type Shares } from '#common/books/returns/shares.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { startOfPeriod } from '#common/platform/periods.ts';
import { hasEnded } from '#server/books/returns/assembly-months.ts';
import { asAssembly, receiverAt, type Assembly } from '#server/books/returns/assembly.ts';
import { enterWeek } from '#server/books/returns/paper-weeks.ts';
import { getWholeReturn, versionOfLines } from '#server/books/returns/read-return.ts';
import { decideRemittance, remit } from '#server/books/returns/remit.ts';
import { setOpeningArrears } from '#server/books/returns/share-accounts.ts';
import { saveRule } from '#server/books/returns/share-rules.ts';
import { signOffReturn } from '#server/books/returns/sign-return.ts';
import { typesToFilterBy } from '#server/churches/core/accepted-types.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { callerFor } from './act-as.ts';
import { AREAS, HEADQUARTERS } from './denomination.ts';
import type { Past } from './seed-plans.ts';

const MONTHS_BACK = 3;
const PAPER_ASSEMBLY = 'SHALOM';
/** Their last month is left open, for a visitor to sign off. */
const STILL_TO_SIGN = ['GRACE', 'BETHEL', 'CALVARY'];
/** Who signs each assembly's returns, if not headquarters. */
const SIGNERS: Partial<Record<string, string>> = {
  GRACE: 'grace',
  BETHEL: 'bethel',
  SHALOM: 'district',
};

function percents(assembly: number, district: number, area: number, hq: number): Shares {
  return {
    assembly_basis_points: assembly * 100,
    district_basis_points: district * 100,
    area_basis_points: area * 100,
    hq_basis_points: hq * 100,
  };
}

/** Invented, for the types in the order in which they ship: tithe, offering and missions. */
const TYPE_SHARES = [percents(40, 20, 15, 25), percents(70, 15, 5, 10), percents(0, 0, 20, 80)];

export async function seedReturns(past: Past): Promise<void> {
  const { ctx, today } = past;
  const { db, ids } = ctx;
  const callers = new Map<string, SignedInCaller>();
  const as = async (role: string): Promise<SignedInCaller> => {
    const caller = callers.get(role) ?? (await callerFor(ctx, role));
    callers.set(role, caller);
    return caller;
  };
  const goToDay = (day: string): void =>
    past.goTo(new Date(Math.min(Date.parse(`${day}T10:00Z`), today.getTime())));
  const hq = await getChurch(db, HEADQUARTERS.code);
  const lastMonth = shiftMonth(monthOf(dayIn(today, hq.timeZone)), -1);
  const firstMonth = shiftMonth(lastMonth, 1 - MONTHS_BACK);
  const typeIds = (await typesToFilterBy(db)).map(({ _id }) => _id);
  const codes = AREAS.flatMap(({ districts }) =>
    districts.flatMap(({ assemblies }) => assemblies),
  ).flatMap(({ code, giftsPerSunday }) => (giftsPerSunday === undefined ? [] : code));
  const assemblyCalled = async (code: string): Promise<Assembly> =>
    asAssembly(db, await getChurch(db, code));
  const assemblies = await Promise.all(codes.map(assemblyCalled));
  const [grace, onPaper] = [await assemblyCalled('GRACE'), await assemblyCalled(PAPER_ASSEMBLY)];

  goToDay(`${firstMonth}-01`);
  await saveRule(
    ctx,
    { church: hq, through: null },
    ids.uuid(),
    {
      from_month: firstMonth,
      to_month: null,
      closing: 'month_end',
      fee_basis: 'after_fees',
      default_shares: percents(90, 10, 0, 0),
      type_shares: TYPE_SHARES.map((shares, index) => ({
        ...shares,
        offering_type_id: typeIds[index] ?? '',
      })),
      note: 'Invented shares, for the demo',
      end_previous: false,
    },
    await as('hq'),
  );
  const arrears = {
    church_id: onPaper.church.id,
    receiver_id: onPaper.place.districtId,
    amount_minor: 350_00,
  };
  await setOpeningArrears(ctx, onPaper, arrears, await as('district'));

  /** Without a confirmer, it is left waiting. */
  async function send(
    assembly: Assembly,
    level: ReceiverLevel,
    amountMinor: number,
    by: string,
    confirmer?: string,
  ): Promise<void> {
    if (amountMinor <= 0) return;
    const id = ids.uuid();
    const day = todayAt(ctx, assembly.church);
    const sent = {
      remittance_id: id,
      receiver_id: receiverAt(assembly.place, level),
      amount_minor: amountMinor,
      day,
      method: level === 'district' ? 'mobile_money' : 'bank_transfer',
      reference: `SAMPLE-${id.slice(-6).toUpperCase()}`,
    } as const;
    await remit(ctx, assembly, sent, await as(by));
    if (confirmer) await decideRemittance(ctx, id, 'confirmed', null, await as(confirmer));
  }

  for (const [index, month] of monthsFrom(firstMonth, lastMonth).entries()) {
    const period = { from: `${month}-01`, to: closingDay(month, 'month_end') };
    goToDay(addDays(period.to, 3));
    const sundays = weeksOf(period).filter(({ from }) => startOfPeriod('week', from) === from);
    for (const [week, { from: sunday }] of (month === lastMonth ? sundays : []).entries()) {
      const lines = [180_00 + week * 25_00, 96_50 - week * 7_00].map((minor, type) => ({
        offering_type_id: typeIds[type] ?? '',
        amount_minor: minor,
      }));
      await enterWeek(
        ctx,
        onPaper,
        { church_id: onPaper.church.id, week_id: ids.uuid(), sunday, lines },
        await as('district'),
      );
    }
    for (const assembly of assemblies) {
      const { code } = assembly.church;
      if (
        hasEnded(ctx, assembly.church, period) &&
        !(month === lastMonth && STILL_TO_SIGN.includes(code))
      ) {
        const version = versionOfLines((await getWholeReturn(ctx, assembly, month)).lines);
        await signOffReturn(ctx, assembly, month, version, await as(SIGNERS[code] ?? 'hq'));
      }
    }
    if (month === lastMonth) break;
    const due = addUp(SHARE_LEVELS, (await getWholeReturn(ctx, grace, month)).lines);
    await send(
      grace,
      'district',
      due.district_minor,
      'grace',
      index === 0 ? 'district' : undefined,
    );
    await send(grace, 'area', due.area_minor, 'grace', 'area');
    await send(
      grace,
      'hq',
      index === 0 ? due.hq_minor : Math.floor(due.hq_minor / 200) * 100,
      'grace',
      'hq',
    );
    if (index === 0) await send(onPaper, 'district', 200_00, 'area', 'district');
  }
}
