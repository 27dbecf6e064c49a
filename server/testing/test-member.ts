import { randomUUID } from 'node:crypto';
import { payByCard, TEST_CARDS } from '#sandbox/paystack/checkouts.ts';
import { ok, test as base } from './test-accounts.ts';
import { WALLET } from './test-app.ts';

export const [VISA, MASTERCARD, DECLINED_CARD] = TEST_CARDS.map(({ number }) => number);
export const PLANS = 'member/recurring-offerings';
export const BY_CHECKOUT = { kind: 'card' };
export const BY_SAVED_CARD = { kind: 'saved_card' };
export const BY_WALLET = { kind: 'mobile_money', phone: WALLET, network: 'mtn' };

/** Pays on the checkout page of the attempt that a state names. */
export function payOnPage({ world }, { reference, attempt }, number = VISA) {
  const page = world.transactions.find((each) => each.reference === `${reference}-${attempt}`);
  return payByCard(world, page, number);
}

/** What the gateway was asked to take from saved cards, oldest first. */
export function cardCharges({ world }) {
  return world.transactions.filter((each) => each.cardNumber && !each.checkout);
}

export const chargeDays = (app) => cardCharges(app).map(({ createdAt }) => createdAt.slice(0, 10));

/** A plan's history as `day outcome`, oldest first. */
export const historyOf = ({ history }) =>
  history.map(({ day, outcome }) => `${day} ${outcome}`).reverse();

/** Lets time pass as on a server that is up: the sweepers run whenever a plan has work due. */
export async function liveUntil(app, instant) {
  const end = Date.parse(instant);
  for (let stops = 0; stops < 100; stops += 1) {
    const [{ at }] = await app.rows(`
      select (extract(epoch from least((select min(wake_at) from plans),
                                       (select min(look_at) from plan_periods))) * 1000)::bigint as at`);
    app.setTime(Math.max(app.ctx.clock.now().getTime(), Math.min(at ?? end, end)));
    await app.sweep();
    // A retry that one sweep adds is charged by the next.
    if (await app.count("attempts where state = 'resting' and saved_card_id is not null"))
      await app.sweep();
    if (at === null || at > end) return;
  }
  throw new Error('The sweepers never run out of work');
}

/** A member who signs in again whenever the test's clock has outrun their token. */
export function memberOf(app, users, role) {
  let session;
  async function send(method, path, body?) {
    const answer = await session?.send(method, path, body);
    if (answer && answer.status !== 401) return answer;
    session = await users.signIn(role);
    return session.send(method, path, body);
  }
  const get = (path) => send('GET', path);
  const post = (path, body?) => send('POST', path, body);
  const give = (changes) => ok(post('give/initialize', app.gift(changes)));
  const methods = async () => (await ok(get('member/payment-methods'))).data;
  /** 50.00 of tithe to GRACE by the saved card, weekly from next Sunday, with whatever is changed. */
  const planRequest = (changes = {}) => ({
    plan_id: randomUUID(),
    church_id: app.grace._id,
    currency: 'GHS',
    lines: app.lines({ Tithe: 5000 }),
    method: BY_SAVED_CARD,
    frequency: 'weekly',
    start_day: '2027-01-10',
    ...changes,
  });
  return {
    send,
    get,
    post,
    put: (path, body) => send('PUT', path, body),
    give,
    methods,
    planRequest,
    async saveCard(number = VISA) {
      await payOnPage(app, await give({ method: BY_CHECKOUT, save_method: true }), number);
      return (await methods()).find(({ label }) => label?.endsWith(number.slice(-4)));
    },
    plan: (changes?) => ok(post(PLANS, planRequest(changes))),
    read: ({ _id }) => ok(get(`${PLANS}/${_id}`)),
    edit: ({ _id }, changes) => send('PUT', `${PLANS}/${_id}`, changes),
    ask: ({ _id }, what, body?) => post(`${PLANS}/${_id}/${what}`, body),
    /** Notifications of one kind, newest first. */
    notices: async (kind) =>
      (await ok(get('auth/notifications?limit=500'))).data.filter((each) => each.kind === kind),
  };
}

/** Adds `member` and `other`, two members of GRACE. */
export const test = base.extend({
  member: ({ app, users }, use) => use(memberOf(app, users, 'member')),
  other: ({ app, users }, use) => use(memberOf(app, users, 'member2')),
});
