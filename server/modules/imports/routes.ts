import { DONE } from '#common/api/fields.ts';
import * as calls from '#common/api/imports.ts';
import type { Context } from '../../context.ts';
import { route, type Route } from '../../http/route.ts';
import { readPage } from '../../lists/listing.ts';
import { problemsFile, sampleFile } from './import-files.ts';
import { changeChoices, dropUpload, queueImport, takeUpload } from './manage-uploads.ts';
import { showUpload, uploadListing } from './upload-store.ts';

export function importRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  return [
    route(calls.getSampleFile, ({ query, caller }) => sampleFile(query.kind, query, caller)),
    route(calls.uploadSpreadsheet, async ({ body, files: [file], caller }) =>
      showUpload(db, await takeUpload(ctx, body, file, caller), caller.principal),
    ),
    route(calls.listUploads, ({ query, caller }) =>
      readPage(db, uploadListing(db, caller.principal, query.kind), query),
    ),
    route(calls.getUploadedSheet, ({ params, caller }) =>
      showUpload(db, params.id, caller.principal),
    ),
    route(calls.adjustUpload, ({ params: { id }, body, caller }) =>
      changeChoices(ctx, id, body, caller).then(() => showUpload(db, id, caller.principal)),
    ),
    route(calls.exportUploadProblems, ({ params, query, caller }) =>
      problemsFile(ctx, params.id, query, caller),
    ),
    route(calls.startImport, ({ params: { id }, caller }) =>
      queueImport(ctx, id, caller).then(() => showUpload(db, id, caller.principal)),
    ),
    route(calls.discardUpload, ({ params, caller }) =>
      dropUpload(ctx, params.id, caller).then(() => DONE),
    ),
  ];
}
