import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { man, test } from '#server/testing/test-events.ts';

test('the gate lists who came in last, so that a wrong check-in can be found and undone', async ({
  app,
  planner,
}) => {
  const { admin } = planner;
  const event = await planner.publish();
  const { attendees } = await event.paid('member', man('Kofi'), man('Yaw'), man('Ebo'));
  const [kofi, yaw] = attendees;
  for (const { _id } of [kofi, yaw, kofi]) {
    await ok(admin.post(`${event.at}/check-ins`, { scan_id: randomUUID(), attendee_id: _id }));
    app.pass(1000);
  }
  const latest = async () => (await admin.read(`${event.at}/gate`)).latest.map(({ name }) => name);

  expect(await latest()).toEqual(['Yaw', 'Kofi']);
  await ok(admin.send('DELETE', `${event.at}/check-ins/${yaw._id}`));
  expect(await latest()).toEqual(['Kofi']);
});
