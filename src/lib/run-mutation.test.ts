import { readdirSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { removeMapEntry } from '#common/churches/api/church-map.ts';
import { getCounters } from '#common/console/api/admin-home.ts';
import { updateProfile } from '#common/identity/api/profile.ts';
import { listGroups, removeGroup } from '#common/members/api/groups.ts';
import { listTemplates } from '#common/messaging/api/templates.ts';
import { API_HEADER } from '#common/platform/api/wire.ts';
import { api, resourceTag } from './api.ts';
import { ALSO_CHANGES, NEVER_INVALIDATED } from './invalidation.ts';
import { sendMutation } from './run-mutation.ts';
import { store } from './store.ts';

const fetched = [];
const { shown } = api.injectEndpoints({
  endpoints: (build) => ({
    shown: build.query({
      providesTags: (_data, _error, tag) => ['church', resourceTag(tag)],
      queryFn: (tag) => ({ data: fetched.push(tag) }),
    }),
  }),
}).endpoints;

afterEach(() => {
  store.dispatch(api.util.resetApiState());
  vi.unstubAllGlobals();
});

/** Which of three open queries a change has fetched again. */
async function refetchedBy(call, status, options) {
  for (const { tag } of [listGroups, getCounters, listTemplates])
    await store.dispatch(shown.initiate(tag));
  fetched.length = 0;
  vi.stubGlobal('fetch', async () =>
    Response.json({ code: 'stale_edit' }, { status, headers: { [API_HEADER]: '1' } }),
  );
  await sendMutation({ call: { method: call.method, path: call.path, tag: call.tag } }, options);
  await Promise.all(store.dispatch(api.util.getRunningQueriesThunk()));
  return fetched.sort((a, b) => a.localeCompare(b));
}

test.each([
  [
    'its own resource and those that show it',
    removeGroup,
    200,
    undefined,
    ['Console home', 'Groups'],
  ],
  [
    'everything, if its resource is not listed',
    removeMapEntry,
    200,
    undefined,
    ['Console home', 'Groups', 'Wording'],
  ],
  ['nothing, if it may replace the tokens', updateProfile, 200, undefined, []],
  ['nothing, if it is refused', removeGroup, 409, undefined, []],
  ['after a refusal too, if it asks', removeGroup, 409, 'always', ['Console home', 'Groups']],
  ['nothing, if it asks', removeGroup, 200, 'never', []],
])('a change refetches %s', async (_name, call, status, invalidates, expected) => {
  expect(await refetchedBy(call, status, { invalidates })).toEqual(expected);
});

test('every resource that is named has calls', async () => {
  const files = readdirSync('common', { recursive: true, encoding: 'utf8' }).filter((file) =>
    /api.[\w-]+\.ts$/u.test(file),
  );
  const modules = await Promise.all(
    files.map((file) => import(/* @vite-ignore */ `${process.cwd()}/common/${file}`)),
  );
  const tags = new Set(modules.flatMap((calls) => Object.values(calls).map((call) => call?.tag)));
  const named = [...Object.entries(ALSO_CHANGES).flat(2), ...NEVER_INVALIDATED];
  expect(named.filter((tag) => !tags.has(tag))).toEqual([]);
});
