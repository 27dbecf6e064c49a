// What browser and component tests do to a running demo, past the app.
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, dayIn } from '#common/platform/days.ts';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';

/** It only catches a hang. */
const PATIENCE_MS = 60_000;

async function until(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export const daysAhead = (days) => addDays(dayIn(new Date(), 'Africa/Accra'), days);
export const newEmail = () => `person${randomInt(1e9)}@example.org`;

/** The demo's sandbox. Its lists show only what happens from now on. */
export async function sandboxAt(origin) {
  const api = async (method, at, body?) => {
    const sent = body && {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return (await fetch(`${origin}/sandbox/api/${at}`, { method, ...sent })).json();
  };
  const before = await api('GET', 'state');
  const since = async (list) => (await api('GET', 'state'))[list].slice(before[list].length);
  const charges = () => since('transactions');
  return {
    charges,
    mail: () => since('mail'),
    smsTo: async (wallet) =>
      (await since('sms'))
        .filter((sms) => sms.recipient.endsWith(wallet.slice(1)))
        .map((sms) => sms.message),
    /** Any other call of the sandbox's own API. */
    post: (at, body = {}) => api('POST', at, body),
    state: () => api('GET', 'state'),
    control: (controls) => api('PUT', 'controls', controls),
    answer: async (action, takings?) =>
      api('POST', `transactions/${(await charges()).at(-1).reference}/${action}`, takings),
  };
}

/** The result waits for the next message to an address or number that has a code or a link, and gives them. */
export function messageReader(sandbox) {
  const seen = new Set();
  return async (to) => {
    const text = await until(`a message to ${to}`, async () => {
      const texts = to.includes('@')
        ? (await sandbox.mail()).filter((mail) => mail.to === to).map((mail) => mail.text)
        : await sandbox.smsTo(to);
      return texts.find((each) => !seen.has(each) && /^\d{6}\b|token=/m.test(each));
    });
    seen.add(text);
    return { code: /^\d{6}\b/m.exec(text)?.[0], link: /http\S+token=\S+/.exec(text)?.[0] };
  };
}

/** Makes a member of GRACE, with both their address and their number confirmed. */
export async function registerMember(api, read, person) {
  const church_id = (await api('GET', 'church/verify/GRACE'))._id;
  const details = { name: 'Esi Test', password: DEMO_PASSWORD, church_id, consent: true };
  const { confirm_account_token } = await api('POST', 'auth/register', { ...person, ...details });
  const confirm = async (kind, token) =>
    api('POST', `auth/confirm-${kind}`, { code: (await read(person[kind])).code }, token);
  const { access_token, user } = await confirm('email', confirm_account_token);
  const sent = await api('POST', 'auth/request-phone-verification', {}, access_token);
  await confirm('phone', sent.confirm_phone_token);
  await api('POST', 'auth/logout', {}, access_token);
  return { ...person, id: user._id };
}

/** Starts a gift to a church's first type. Unless `more` names another, its wallet pays at once. */
export async function startGift(api, code, amount_minor, more = {}) {
  const church = await api('GET', `church/verify/${code}`);
  return api('POST', 'give/initialize', {
    gift_id: randomUUID(),
    church_id: church._id,
    currency: 'GHS',
    lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor }],
    method: { kind: 'mobile_money', phone: '0557001111' },
    giver_present: true,
    ...more,
  });
}

/** Starts a gift, and waits until it is paid. */
export async function giveByApi(api, code, amount_minor, more = {}) {
  const state = await startGift(api, code, amount_minor, more);
  const verify = () => api('GET', `give/verify?reference=${state.reference}`);
  await until('the gift to be paid', async () => (await verify()).status === 'success');
  return state;
}

/** Ways to set up an event of GRACE. `asAdmin` makes the console's calls. */
export async function eventsOf(api, asAdmin) {
  const church_id = (await api('GET', 'church/verify/GRACE'))._id;
  const draft = (changes = {}) =>
    asAdmin('POST', 'events', {
      name: 'Harvest Retreat',
      place: 'Aburi',
      start_day: daysAhead(5),
      end_day: daysAhead(6),
      church_id,
      ...changes,
    });
  return {
    draft,
    publish: async (changes?) => asAdmin('POST', `events/${(await draft(changes))._id}/publish`),
    async book(username, event, names, method?) {
      const login = { username, password: DEMO_PASSWORD };
      const { access_token } = await api('POST', 'auth/login', login);
      const attendees = names.map((name) => ({ name, sex: 'female' }));
      const body = { booking_id: randomUUID(), event_id: event._id, attendees, method };
      return api('POST', 'member/bookings', body, access_token);
    },
  };
}
