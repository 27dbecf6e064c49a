import { getOwnContactChange, stopOwnContactChange } from '#common/identity/api/contact-changes.ts';
import * as deviceCalls from '#common/identity/api/devices.ts';
import * as calls from '#common/identity/api/profile.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { route, withAdminAliases, type Route } from '#server/platform/http/route.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { slicePage } from '#server/platform/lists/listing.ts';
import { getUpload } from '#server/platform/uploads/upload-store.ts';
import { lockAccount } from '../core/account-store.ts';
import {
  dropContactChange,
  readContactChange,
  showContactChange,
} from '../core/contact-changes.ts';
import { accessLogs } from '../core/tables/sign-ins.ts';
import { askToConfirmAccount } from './confirm-contact.ts';
import { changePassword } from './reset-password.ts';
import { endSession, listDevices } from './sessions.ts';
import { updateProfile } from './update-profile.ts';

const PAGES_LOGGED_PER_MINUTE = 120;

export function profileRoutes(ctx: LocalContext): Route[] {
  return withAdminAliases([
    route(calls.updateProfile, ({ body, files, caller }) =>
      updateProfile(ctx, body, files, caller),
    ),
    route(calls.getAvatar, ({ params }) => getUpload(ctx.db, 'avatar', params.id)),
    route(calls.requestPhoneVerification, ({ body, caller }) =>
      inTransaction(ctx, async (tx) =>
        askToConfirmAccount(tx, await lockAccount(tx.db, caller.principal.user._id), caller, {
          wanted: body?.channel ?? 'sms',
        }),
      ),
    ),
    route(getOwnContactChange, async ({ caller }) => {
      const change = await readContactChange(ctx.db, caller.principal.user._id);
      return { contact_change: change ? showContactChange(change) : null };
    }),
    route(stopOwnContactChange, ({ caller }) =>
      inTransaction(ctx, async (tx) => {
        const { id } = await lockAccount(tx.db, caller.principal.user._id);
        await dropContactChange(tx, id, caller);
      }),
    ),
    route(calls.changePassword, ({ body, caller }) => changePassword(ctx, body, caller)),
    route(deviceCalls.listSessions, async ({ query, caller }) =>
      slicePage(await listDevices(ctx, caller.principal), query),
    ),
    route(deviceCalls.endSession, async ({ params, caller }) => {
      if (!(await endSession(ctx, params.id, caller, caller.principal.user._id)))
        throw new ApiError('not_found');
    }),
    route(calls.logAccess, async ({ body, caller }) => {
      const accountId = caller.principal.user._id;
      await throttle(ctx, {
        key: `page-logs:${accountId}`,
        cap: PAGES_LOGGED_PER_MINUTE,
        windowMs: MINUTE_MS,
      });
      const row = {
        ...body,
        id: ctx.ids.uuid(),
        accountId,
        address: caller.address,
        at: ctx.clock.now(),
      };
      await ctx.db.insert(accessLogs).values(row);
    }),
  ]);
}
