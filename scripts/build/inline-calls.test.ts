import { expect, test } from 'vitest';
import { inlineCallsIn } from './inline-calls.ts';

const GROUPS = '#common/members/api/groups.ts';

test('an imported call becomes its method, path and tag, and nothing else', async () => {
  const code = await inlineCallsIn(
    `import {\n  getGroup,\n  removeGroup as remove\n} from "${GROUPS}";`,
  );
  expect(code).toBe(
    'const getGroup = {"method":"GET","path":"admin/client-groups/:id","tag":"Groups"}; ' +
      'const remove = {"method":"DELETE","path":"admin/client-groups/:id","tag":"Groups"};',
  );
});

test('other imports stay as they are', async () => {
  const code = `import { a } from "./a.ts";\nimport { API_BASE } from "#common/platform/api/wire.ts";`;
  expect(await inlineCallsIn(code)).toBe(code);
});

test.each([
  `import { id } from "#common/platform/api/fields.ts";`,
  `import * as calls from "${GROUPS}";`,
])('a schema cannot be imported: %s', (code) =>
  expect(inlineCallsIn(code)).rejects.toThrow('only calls and types'),
);
