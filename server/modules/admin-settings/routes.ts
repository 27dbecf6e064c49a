import * as calls from '#common/api/admin-settings.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type Context } from '../../context.ts';
import { lockKey } from '../../db/database.ts';
import { route, type Route } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { readPublicSettings, readSetting, writeSetting } from '../installation/settings.ts';

export function adminSettingRoutes(ctx: Context): Route[] {
  return [
    route(calls.updateSettings, ({ params: { name }, body, caller }) =>
      inTransaction(ctx, async (tx) => {
        if (!caller.principal.ability.can('Setting:CanUpdate', { _id: name }))
          throw new ApiError('forbidden');
        const stray = Object.keys(body).find((key) => !(key in calls.SETTING_SCHEMAS[name].shape));
        if (stray)
          throw new ApiError('invalid_request', {
            details: [{ field: stray, message: `Is not one of ${name}` }],
          });
        await lockKey(tx.db, `setting:${name}`);
        const before = await readSetting(tx.db, name);
        const after = { ...before, ...body };
        await writeSetting(tx.db, name, after);
        const who = { personId: caller.principal.personId, address: caller.address };
        await recordAudit(tx, {
          action: 'setting.changed',
          subjectId: name,
          ...who,
          before,
          after,
        });
        await announce(tx, 'session', 'everyone');
        return readPublicSettings(tx.db);
      }),
    ),
  ];
}
