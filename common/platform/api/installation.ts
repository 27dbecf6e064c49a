import { z } from 'zod';
import { defineCall } from './call.ts';

export const getInstallation = defineCall({
  method: 'GET',
  path: 'installation',
  access: 'anyone',
  tag: 'Installation',
  summary: 'What the app needs to know about this installation',
  response: z.object({
    name: z.string(),
    logo_url: z.string().optional().describe('A small square, if admins have set a logo'),
    demo: z.boolean(),
    sandbox_url: z.string().nullable().describe("Where the demo's phone and inbox are"),
  }),
});
