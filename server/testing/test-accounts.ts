import { hash } from '@node-rs/argon2';
import { sql } from 'drizzle-orm';
import { TOTP } from 'otpauth';
import sharp from 'sharp';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { listTables } from '#server/backup/list-tables.ts';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { seedAccounts } from '#server/demo/seed-accounts.ts';
import { LANES } from '#server/messaging/core/lanes.ts';
import { sendMessage, sweepLane } from '#server/messaging/core/send-messages.ts';
import { inTransaction } from '#server/platform/context.ts';
import { clientOf, ok } from './api-client.ts';
import { test as base } from './test-app.ts';

export const PASSWORD = DEMO_PASSWORD;
export const NEW_PASSWORD = 'Another#Pass9';
export const MEMBER_EMAIL = 'member@example.org';
export const MEMBER_PHONE = '+233240002000';
export const PDF = Buffer.from('%PDF-1.4\n1 0 obj<<>>endobj\n%%EOF\n');

export { clientOf, ok, outcome } from './api-client.ts';

/** Each file is its field, its name and its content. */
export function formOf(fields, ...files) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, String(value));
  for (const [field, name, content] of files) form.append(field, new Blob([content]), name);
  return form;
}

/** A photo whose metadata names its owner. */
export function photo(width = 600, height = 400) {
  return sharp({ create: { width, height, channels: 3, background: '#0f6b57' } })
    .withExif({ IFD0: { Copyright: 'Hidden Owner' } })
    .jpeg()
    .toBuffer();
}

/** Sweeps every lane of messages once, side by side. */
export const sweepMessages = (ctx) => Promise.all(LANES.map((lane) => sweepLane(ctx, lane)));

export const otherCode = (code) => (code === '000000' ? '000001' : '000000');

export const urn = (resource, id, ...actions) => ({
  resource: `urn:offertory:${resource}:${id}`,
  actions,
});

function usersOf(app) {
  const bearing = (token?, headers?) => clientOf(app.origin, token, headers);
  const guest = bearing();
  const login = (username, password = PASSWORD, more = {}) =>
    guest.post('auth/login', { username, password, ...more });
  const sessionOf = (session) => ({
    ...session,
    ...bearing(session.access_token),
    id: session.user._id,
  });

  /** The texts that reached an address or a number, oldest first. */
  async function inbox(to) {
    // The sweeper sends several at once, and the clock stands still, so only their transactions order them.
    const queued = await app.rows(
      `select id from messages where status = 'queued' order by xmin::text::bigint`,
    );
    for (const { id } of queued) await sendMessage(app.ctx, id);
    await sweepMessages(app.ctx);
    return to.includes('@')
      ? app.world.mail.filter((mail) => mail.to === to).map((mail) => mail.text)
      : app.world.sms.filter((sms) => `+${sms.recipient}` === to).map((sms) => sms.message);
  }
  async function latest(to) {
    const text = (await inbox(to)).findLast((each) => /^\d{6}\b|token=/m.test(each)) ?? '';
    return { code: /^\d{6}\b/m.exec(text)?.[0], link: /token=([\w-]+)/.exec(text)?.[1] };
  }
  const appCode = (secret) =>
    new TOTP({ secret }).generate({ timestamp: app.ctx.clock.now().getTime() });
  const signIn = async (role, more?) =>
    sessionOf(await ok(login(`${role}@example.org`, PASSWORD, more)));

  return {
    guest,
    bearing,
    login,
    sessionOf,
    signIn,
    inbox,
    latest,
    appCode,
    /** A member's registration at GRACE, with whatever is changed. */
    registration: (changes) => ({
      name: 'Ama Serwaa',
      password: PASSWORD,
      consent: true,
      church_id: app.grace._id,
      ...changes,
    }),
    /** Invites an admin, who accepts and signs in. */
    async addAdmin(inviter, role, roles = []) {
      const email = `${role}@example.org`;
      await ok(inviter.post('admin/admins', { name: role, email, roles }));
      await ok(
        bearing((await latest(email)).link).post('admin/auth/onboard', { password: PASSWORD }),
      );
      return signIn(role);
    },
    async turnOnMfa(client, method) {
      const { mfa_access_token, secret } = await ok(
        client.post('auth/mfa/enroll', { method, password: PASSWORD }),
      );
      const code = secret
        ? appCode(secret)
        : (await latest(client.user[method === 'sms' ? 'phone' : 'email'])).code;
      const { recovery_codes } = await ok(
        bearing(mfa_access_token).post('auth/mfa/activate', { code }),
      );
      app.pass(MINUTE_MS);
      return { secret, recovery_codes };
    },
    /** Which of these texts are anywhere in the database, and in what table. */
    async stored(...texts) {
      const found = [];
      for (const { name } of await listTables(app.ctx.db)) {
        const { rows } = await app.ctx.db.execute(
          sql`select t::text as line from ${sql.identifier(name)} t`,
        );
        const all = rows.map((row) => row.line).join('\n');
        found.push(...texts.filter((text) => all.includes(text)).map((text) => `${name}: ${text}`));
      }
      return found;
    },
  };
}

/** Adds `users`: the demo's logins, and ways to act as them. */
export const test = base.extend({
  users: async ({ app }, use) => {
    await app.startFrom('accounts', async () => {
      const config = { ...app.ctx.config, channels: { sms: false, mail: false } };
      await inTransaction({ ...app.ctx, config }, seedAccounts);
      // A hash carries its own costs, and these logins are checked thousands of times in a run.
      const cheap = await hash(PASSWORD, { memoryCost: 8, timeCost: 1 });
      await app.rows(`update accounts set password_hash = '${cheap}'`);
    });
    await use(usersOf(app));
  },
});
