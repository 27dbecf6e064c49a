import { z } from 'zod';
import { getDashboardStats, getOfferingsGraph } from '#common/books/api/church-figures.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { day, id, text, timeZone } from '#common/platform/api/fields.ts';

const tag = 'Console home';
const figures = { tag, method: 'GET', access: { grant: 'Dashboard:CanView' } } as const;
const forAnyAdmin = { tag, method: 'GET', access: { grant: 'AdminArea:read' } } as const;

export const getConsoleStats = defineCall({
  ...figures,
  path: 'admin/dashboard/stats',
  summary:
    'The giving of all churches, with a block for each currency, and how many use the installation',
  response: getDashboardStats.response.omit({ church: true }).extend({
    churches: z.object({
      total: z.int(),
      live: z.int().describe('Approved, so able to receive gifts'),
    }),
    accounts: z.object({
      total: z.int().describe('Active, and not admins'),
      new_this_month: z.int(),
    }),
  }),
});

export const getConsoleGraph = defineCall({
  ...getOfferingsGraph,
  ...figures,
  path: 'admin/dashboard/graph',
  query: getOfferingsGraph.query.omit({ church_id: true }),
  errors: ['end_before_start', 'range_too_long'],
});

export const getSignUpsGraph = defineCall({
  ...figures,
  path: 'admin/dashboard/signups-graph',
  summary: 'New accounts over time. Without a range, this week and the twelve before',
  query: z.object({
    from: day.optional(),
    to: day.optional(),
    time_zone: timeZone.default('UTC'),
    interval: getOfferingsGraph.query.shape.interval,
  }),
  response: z.object({
    interval: getOfferingsGraph.response.shape.interval,
    points: z.array(z.object({ day: z.iso.date(), members: z.int(), church_users: z.int() })),
  }),
  errors: ['end_before_start', 'range_too_long'],
});

export const listOnline = defineCall({
  ...figures,
  access: { grant: 'User:CanView' },
  path: 'admin/dashboard/online',
  summary: 'Who has used the app in the last five minutes: how many, and the latest of them',
  response: z.object({
    total: z.int(),
    data: z.array(
      z.object({
        _id: id,
        name: z.string(),
        is_admin: z.boolean(),
        church_name: z.string().nullable(),
        last_seen_at: z.iso.datetime(),
      }),
    ),
  }),
});

const ifGranted = z.int().optional();
const onlyGranted = 'A figure that the caller may not see is left out.';

export const getCounters = defineCall({
  ...forAnyAdmin,
  path: 'admin/dashboard/counters',
  summary: "The menu's counters",
  description: onlyGranted,
  response: z.object({
    pending: ifGranted.describe('Churches awaiting approval'),
    disburse: ifGranted.describe('Settlements not yet paid out'),
  }),
});

const ledgerCheck = z.object({
  at: z.iso.datetime(),
  rule_count: z.int(),
  broken: z.array(
    z.object({
      rule: z.string().describe('In English'),
      count: z.int().nullable().describe('Null if the rule could not be checked'),
    }),
  ),
});
export type LedgerCheck = z.output<typeof ledgerCheck>;

const ledgerProgress = z.object({ done: z.int(), rule_count: z.int() });
export type LedgerProgress = z.output<typeof ledgerProgress>;

const recovery = z.object({
  ended_at: z.iso
    .datetime()
    .nullable()
    .describe('Until then, unattended charges and messages wait'),
  read_count: z.int().describe("Of the gateway's transactions"),
  recovered_count: z.int().describe('Payments that were missing from the books, and are back'),
  gateway_silent: z.boolean(),
});
export type Recovery = z.output<typeof recovery>;

const concerns = z.object({
  churches_waiting: ifGranted,
  payout_changes: ifGranted,
  unverified_subaccounts: ifGranted,
  flagged_payments: ifGranted,
  disputes: ifGranted,
  flagged_settlements: ifGranted,
  bookings: ifGranted.describe('Paid too late for their places, or owed a refund'),
  open_tickets: ifGranted,
  failed_jobs: ifGranted.describe('Kinds of failure, in the last 24 hours'),
  failed_messages: ifGranted.describe('In the last 24 hours'),
});
export type Concern = keyof z.output<typeof concerns>;

const setUp = z.object({
  name: z.boolean(),
  messages: z.boolean(),
  two_steps: z.boolean(),
  second_admin: z.boolean(),
  church: z.boolean(),
  gift: z.boolean(),
});
export type SetUpStep = keyof z.output<typeof setUp>;

export const getAttention = defineCall({
  ...forAnyAdmin,
  path: 'admin/dashboard/attention',
  summary: 'What needs attention, the last ledger check, and which steps of setting up are done',
  description: onlyGranted,
  response: z.object({
    concerns,
    ledger_check: ledgerCheck.nullable().optional().describe('Null until one has run'),
    ledger_check_running: ledgerProgress.nullable().optional(),
    recovery: recovery
      .optional()
      .describe('One that is running, or brought payments back in the last week'),
    set_up: setUp.optional(),
  }),
});

export const checkLedgerNow = defineCall({
  tag,
  method: 'POST',
  path: 'admin/ledger-checks',
  access: { grant: 'Settlement:CanResolve' },
  summary: 'Begin a check that every total agrees with the ledger. One also runs every night',
  description: 'It joins a check that is running. The result is in `admin/dashboard/attention`.',
  response: z.object({ running: ledgerProgress.nullable() }),
  errors: ['too_many_tries'],
});

const found = z.object({
  kind: z
    .enum(['user', 'admin', 'member', 'church', 'gift', 'settlement', 'event', 'booking'])
    .describe('A `member` is on a roll, and has no account'),
  _id: id.describe("For a `member`, their church's. For a `booking`, its event's"),
  name: z.string(),
  detail: z.string(),
});
export type Found = z.output<typeof found>;

export const searchEverything = defineCall({
  ...forAnyAdmin,
  path: 'admin/search',
  summary:
    'The first few people, churches, gifts and settlements that match, of those that the caller may see',
  query: z.object({
    q: text(100)
      .min(2)
      .describe(
        'Words of a name, with or without its accents; a phone number; an email; a code; a reference',
      ),
  }),
  response: z.object({ data: z.array(found) }),
});
