import { sql, type SQL } from 'drizzle-orm';
import { sumLines } from '#common/platform/money/split.ts';
import { createPlan } from '#server/giving/recurring/create-plan.ts';
import { getUsableCard, keepMethod } from '#server/payments/core/saved-methods.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { addMember, type Assembly } from '../congregation.ts';
import { termsOfIntent, type Intent, type Intents } from '../intents.ts';
import type { Stage } from '../simulation/stage.ts';

/** The sandbox honours this token, for a card that it never saw. */
const CARD = {
  token: 'AUTH_demo',
  signature: 'SIG_sandbox4081',
  brand: 'visa',
  last4: '4081',
  expMonth: 12,
  expYear: 2040,
};

export async function addCardholder(
  ctx: LocalContext,
  serial: number,
  { churchId }: Assembly,
): Promise<SignedInCaller> {
  const caller = await addMember(ctx, serial, churchId);
  const card = { ...CARD, email: `member.${serial}@example.org` };
  await keepMethod(ctx, caller.principal.user._id, { card, wallet: null });
  return caller;
}

/**
 * Members whose cards are all to be charged as the first service begins. One plan is made by the use
 * case. The rest are copies of its rows, each with a member, a card and an amount of its own.
 */
export async function seedPlans(
  stage: Stage,
  intents: Intents,
  assemblies: Assembly[],
  count: number,
): Promise<Intent[]> {
  const { backstage, dice } = stage;
  const due = Array.from({ length: count }, () => intents.add(dice.pick(assemblies)));
  for (const intent of due) intent.mustBeCharged = true;
  const [first, ...others] = due;
  if (!first) return due;

  const caller = await addCardholder(backstage, 0, first.assembly);
  const planId = dice.ids.uuid();
  const terms = {
    ...termsOfIntent(first),
    plan_id: planId,
    method: { kind: 'saved_card' } as const,
  };
  await createPlan(backstage, { ...terms, frequency: 'weekly', time: '09:00' }, caller);

  const copies = others.map(({ assembly, lines, coverFee, totalMinor }) => ({
    id: dice.ids.uuid(),
    church_id: assembly.churchId,
    cover_fee: coverFee,
    giving_minor: sumLines(lines),
    total_minor: totalMinor,
    lines,
  }));
  const copy = (table: string, id: string, changes: string): SQL =>
    sql`insert into ${sql.identifier(table)} select (jsonb_populate_record(t, ${sql.raw(changes)})).*
      from ${sql.identifier(table)} t, copies where t.id = ${id}`;
  const { personId, user } = caller.principal;
  const cardId = (await getUsableCard(backstage, user._id)).id;

  await backstage.db.transaction(async (db) => {
    await db.execute(sql`create temporary table copies (c jsonb, id jsonb) on commit drop`);
    await db.execute(sql`insert into copies
      select c, c->'id' from jsonb_array_elements(${JSON.stringify(copies)}::text::jsonb) c`);
    // A copy's person, account, card and plan share one id.
    for (const [table, id, changes] of [
      ['people', personId, `jsonb_build_object('id', copies.id)`],
      [
        'accounts',
        user._id,
        `jsonb_build_object('id', copies.id, 'person_id', copies.id, 'email', (c->>'id') || '@example.org')`,
      ],
      ['saved_methods', cardId, `jsonb_build_object('id', copies.id, 'account_id', copies.id)`],
      [
        'plans',
        planId,
        `c || jsonb_build_object('account_id', copies.id, 'saved_card_id', copies.id)`,
      ],
    ] as const)
      await db.execute(copy(table, id, changes));
    await db.execute(sql`insert into plan_lines (plan_id, position, offering_type_id, amount_minor)
      select (c->>'id')::uuid, n - 1, (line->>'offering_type_id')::uuid, (line->>'amount_minor')::bigint
      from copies, jsonb_array_elements(c->'lines') with ordinality lines (line, n)`);
  });
  return due;
}
