import { expect } from 'vitest';
import { test } from '#server/testing/test-app.ts';

const under = (base, ...calls) =>
  calls.map((call) =>
    call.replace(/ (.*)|$/, (_all, rest) => ` ${[base, rest].filter(Boolean).join('/')}`),
  );
const gets = (...paths) => paths.map((path) => `GET ${path}`);
const posts = (...paths) => paths.map((path) => `POST ${path}`);
const crud = (base) => under(base, 'GET', 'POST', 'PUT *', 'DELETE *');
const exported = (base) => under(base, 'GET', 'GET export/all');

const SIGN_IN = [
  ...posts(
    'login',
    'logout',
    'register',
    'confirm-phone',
    'confirm-email',
    'check',
    'reset-password',
    'password/change',
  ),
  ...posts(
    'request-phone-verification',
    'check-password-reset-token',
    'logs',
    'support-tickets',
    'account/confirmation/resend',
  ),
  ...gets('notifications', 'support-tickets', 'support-tickets/*', 'registration/settings'),
  ...under(
    'mfa',
    ...posts(
      'enroll',
      'otp/resend',
      'deactivate-request',
      'deactivate',
      'activate',
      'authenticate',
      'verify-password-reset-request',
    ),
  ),
  'PUT profile',
];
const ACCOUNT_HELP = posts('*/account/confirmation/resend', '*/account/mfa/reset');

/** Every call of the owner's specification that the product keeps, with `*` for a part of the path. Events are not built. */
const SPECIFIED = [
  ...gets(
    'countries',
    'geo-data',
    'regions',
    'regions/*/areas',
    'regions/*/areas/*/districts',
    'regions/*/areas/*/districts/*/assemblies',
  ),
  ...gets(
    'banks',
    'church-map/*',
    'offering-types',
    'give/verify',
    'church/verify/*',
    'search/*/autocomplete',
  ),
  ...gets('client-groups', 'blogs', 'faqs', 'testimonials'),
  'POST give/initialize',
  ...under(
    'auth',
    ...SIGN_IN,
    ...posts('onboarding/church', 'member/request-password-reset', 'church/request-password-reset'),
  ),
  ...under('admin/auth', ...SIGN_IN, ...posts('onboard', 'request-password-reset')),

  ...under(
    'church',
    'POST auth/register',
    ...crud('users'),
    ...gets(
      'users/*',
      'users/export/all',
      'dashboard/stats',
      'dashboard/offerings-graph',
      'transactions/report',
      'recurring-offerings',
    ),
    ...exported('transactions'),
    ...exported('settlements'),
  ),
  ...under(
    'member',
    ...exported('transactions'),
    ...gets('transactions/*/download', 'recurring-offerings'),
    'POST recurring-offerings/*/cancel',
  ),

  ...under(
    'admin',
    ...gets('dashboard/stats', 'dashboard/graph', 'dashboard/signups-graph'),
    'PUT settings/*',
    ...under('admins', 'GET', 'POST', 'GET *', 'PUT *', ...ACCOUNT_HELP),
    ...under(
      'users',
      'GET',
      'GET *',
      'PUT */update',
      'POST */deactivate',
      'POST */approve',
      'DELETE */avatar',
      'GET export/all',
      ...ACCOUNT_HELP,
    ),
    ...under(
      'churches',
      'GET',
      'POST */approve',
      'POST */decline',
      'GET members',
      'GET export/all',
    ),
    'PUT church-profile/*/update',
    ...under(
      'permissions',
      'GET',
      'GET *',
      'POST',
      'PUT *',
      'GET schema',
      ...['policy', 'resources', 'resource-action', 'user-role'].flatMap(crud),
    ),
    ...['offering-types', 'church-map'].flatMap(crud),
    ...['transactions', 'settlements', 'logs/*', 'audit-trails'].flatMap(exported),
    ...gets('transactions/report', 'recurring-offerings'),
    ...['event-centers', 'event-blocks', 'event-accommodations'].flatMap((base) => [
      ...crud(base),
      ...under(base, 'GET query', 'GET query/export'),
    ]),
    ...crud('events'),
    ...under('events', 'GET *', 'POST */publish', 'POST */unpublish'),
    ...under('events/*/fields', 'POST', 'PUT *', 'DELETE *'),
    ...under('events/*/activities', 'POST', 'PUT', 'PUT *', 'DELETE *'),
  ),
];

/** The specification names these families, and none of their calls. */
const FAMILIES = [
  'providers',
  'blogs',
  'story',
  'api-keys',
  'search',
  'admin-users',
  'audit-trail',
  'bulk-sms',
  'policies',
  'csv-uploads',
  'sample-csv-file',
  'testimonials',
  'client-groups',
  'support-message',
  'support-tickets',
  'message-templates',
];

test('the OpenAPI file has every specified call', async ({ app }) => {
  const { paths } = (await app.get('openapi.json')).body;
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map(
      (method) =>
        `${method.toUpperCase()} ${path.replace('/api/v2/', '').replace(/\{\w+\}/g, '*')}`,
    ),
  );
  expect(SPECIFIED.filter((call) => !served.includes(call))).toEqual([]);
  expect(
    FAMILIES.filter((name) => !served.some((call) => `${call}/`.includes(` admin/${name}/`))),
  ).toEqual([]);
});
