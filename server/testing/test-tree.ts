import { sweepRuns } from '#server/churches/map/sweep-runs.ts';
import { importSweepers } from '#server/imports/uploads/sweepers.ts';
import { formOf, ok } from './test-accounts.ts';
import { test as base } from './test-church.ts';

export const UPLOADS = 'admin/csv-uploads';
export const RUNS = 'admin/church-runs';

function treeOf(app, office) {
  const admin = office.as('admin');
  const send = (content, name = 'tree.csv') =>
    admin.post(UPLOADS, formOf({}, ['file', name, content]));
  async function sweep() {
    for (const sweeper of importSweepers(app.ctx)) await sweeper.run();
    await sweepRuns(app.ctx);
  }
  async function finish({ _id }) {
    await ok(admin.post(`${UPLOADS}/${_id}/import`));
    await sweep();
    return admin.read(`${UPLOADS}/${_id}`);
  }
  return {
    admin,
    send,
    sweep,
    finish,
    /** Uploads and imports a file. */
    load: async (content) => finish(await ok(send(content))),
    /** A church by its code, as the console shows it. */
    async church(code) {
      const [{ id }] = await app.rows(`select id from churches where code = '${code}'`);
      return admin.read(`admin/churches/${id}`);
    },
  };
}

/** Adds `tree`: the admin who imports churches and takes them live. */
export const test = base.extend({
  tree: async ({ app, office }, use) => use(treeOf(app, office)),
});
