import { z } from 'zod';
import { defineCall } from './call.ts';
import { generalSettings, passwordSettings, publicSettings, securitySettings } from './user.ts';

const tag = 'Administration';

export const SETTING_SCHEMAS = {
  general_settings: generalSettings,
  security_settings: securitySettings,
  password_complexity_settings: passwordSettings,
};

export const updateSettings = defineCall({
  tag,
  method: 'PUT',
  path: 'admin/settings/:name',
  access: { grant: 'Setting:CanUpdate' },
  summary: 'Change some of a group of settings. It takes effect at once, in open apps too',
  params: z.object({
    name: z.enum(['general_settings', 'security_settings', 'password_complexity_settings']),
  }),
  body: z
    .strictObject({
      ...generalSettings.shape,
      ...securitySettings.shape,
      ...passwordSettings.shape,
    })
    .partial(),
  response: publicSettings,
});
