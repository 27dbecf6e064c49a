import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { clientOf, formOf, ok, PASSWORD, photo } from '#server/testing/test-accounts.ts';
import { freePort } from '../../setup/free-port.ts';

const PATIENTLY = { timeout: 600_000, interval: 500 };

/** Runs an installed `offertory demo`, and uses each part that loads a library or a file of its own. */
export async function useInstalled(bin, cwd) {
  const PORT = await freePort();
  const origin = `http://127.0.0.1:${PORT}`;
  const demo = spawn(bin, ['demo'], {
    cwd,
    env: { PATH: process.env.PATH, PORT },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  onTestFinished(() => void demo.kill('SIGKILL'));
  const ended = once(demo, 'exit');
  await Promise.race([
    vi.waitFor(async () => expect((await fetch(`${origin}/healthz`)).ok).toBe(true), PATIENTLY),
    ended.then(() => Promise.reject(new Error('The demo ended before it was ready'))),
  ]);

  const page = await (await fetch(`${origin}/give?church=GRACE`)).text();
  const scripts = page.match(/\/assets\/[\w.-]+\.js/g);
  for (const script of [...scripts, '/sw.js'])
    expect((await fetch(origin + script)).headers.get('content-type')).toContain('javascript');

  const guest = clientOf(origin);
  const signIn = async (login, username) =>
    clientOf(origin, (await ok(guest.post(login, { username, password: PASSWORD }))).access_token);
  const member = await signIn('auth/login', 'member@example.org');
  const church = await ok(guest.get('church/verify/GRACE'));
  const { reference } = await ok(
    member.post('give/initialize', {
      gift_id: randomUUID(),
      church_id: church._id,
      currency: 'GHS',
      lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 5000 }],
      method: { kind: 'mobile_money', phone: '0557001111' },
      giver_present: true,
    }),
  );
  await vi.waitFor(
    async () =>
      expect((await ok(member.get(`give/verify?reference=${reference}`))).status).toBe('success'),
    PATIENTLY,
  );
  await ok(member.put('auth/profile', formOf({}, ['avatar', 'me.jpg', await photo()])));

  const admin = await signIn('admin/auth/login', 'admin@example.org');
  const today = new Date().toISOString().slice(0, 10);
  const report = `admin/transactions/report/download?from=${today}&to=${today}&format=pdf`;
  expect((await ok(admin.get(report))).toString('latin1', 0, 5)).toBe('%PDF-');
  const workbook = await ok(admin.get('admin/sample-csv-file?format=xlsx'));
  const read = await ok(admin.post('admin/csv-uploads', formOf({}, ['file', 'a.xlsx', workbook])));
  expect(read.row_count).toBeGreaterThan(0);

  demo.kill('SIGTERM');
  expect(await ended).toEqual([0, null]);
  const version = spawn(bin, ['--version'], { cwd });
  expect(String(await once(version.stdout, 'data')).trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
}
