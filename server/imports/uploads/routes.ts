import { eq, isNull } from 'drizzle-orm';
import * as calls from '#common/imports/api/imports.ts';
import type { ImportUpload } from '#common/imports/api/imports.ts';
import * as rollCalls from '#common/imports/api/roll-imports.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import type { Context } from '#server/platform/context.ts';
import { runHeavy } from '#server/platform/heavy-work.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { imports } from '../core/tables/imports.ts';
import { showUpload, uploadListing } from '../core/upload-store.ts';
import { undoImport } from '../members/undo-import.ts';
import { changesFile, problemsFile, sampleFile } from './import-files.ts';
import { changeChoices, dropUpload, queueImport, receiveUpload } from './manage-uploads.ts';

export function importRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  const show = (id: string, { principal }: SignedInCaller): Promise<ImportUpload> =>
    showUpload(db, id, principal);
  const rollOf = async ({ principal }: SignedInCaller, churchId?: string): Promise<string> =>
    (await requireChurchScope(db, principal, 'Roll:CanUpdate', churchId)).church.id;
  return [
    route(calls.getSampleFile, ({ query, caller }) => sampleFile(query.kind, query, caller)),
    route(rollCalls.getSampleRoll, ({ query, caller }) => sampleFile('members', query, caller)),
    route(calls.uploadSpreadsheet, async ({ body, files: [file], caller }) =>
      show(
        await runHeavy('spreadsheet', () =>
          receiveUpload(ctx, { ...body, churchId: null }, file, caller),
        ),
        caller,
      ),
    ),
    route(rollCalls.uploadRoll, async ({ body, files: [file], caller }) => {
      const churchId = await rollOf(caller, body.church_id);
      return show(
        await runHeavy('spreadsheet', () =>
          receiveUpload(ctx, { ...body, kind: 'members', churchId }, file, caller),
        ),
        caller,
      );
    }),
    listRoute(db, calls.listUploads, ({ caller }) =>
      uploadListing(db, caller.principal, isNull(imports.churchId)),
    ),
    listRoute(db, rollCalls.listRollUploads, async ({ query, caller }) => {
      const ofRoll = eq(imports.churchId, await rollOf(caller, query.church_id));
      return uploadListing(db, caller.principal, ofRoll);
    }),
    ...[calls.getUploadedSheet, rollCalls.getRollUpload].map((call) =>
      route(call, ({ params, caller }) => show(params.id, caller)),
    ),
    ...[calls.adjustUpload, rollCalls.adjustRollUpload].map((call) =>
      route(call, ({ params: { id }, body, caller }) =>
        runHeavy('spreadsheet', () => changeChoices(ctx, id, body, caller)).then(() =>
          show(id, caller),
        ),
      ),
    ),
    ...[calls.exportUploadProblems, rollCalls.exportRollProblems].map((call) =>
      route(call, ({ params, query, caller }) =>
        runHeavy('spreadsheet', () => problemsFile(ctx, params.id, query, caller)),
      ),
    ),
    route(rollCalls.exportRollChanges, ({ params, query, caller }) =>
      runHeavy('spreadsheet', () => changesFile(ctx, params.id, query, caller)),
    ),
    route(rollCalls.undoRollImport, async ({ params: { id }, caller }) => {
      await show(id, caller);
      await runHeavy('spreadsheet', () => undoImport(ctx, id, caller));
      return show(id, caller);
    }),
    ...[calls.startImport, rollCalls.startRollImport].map((call) =>
      route(call, ({ params: { id }, caller }) =>
        queueImport(ctx, id, caller).then(() => show(id, caller)),
      ),
    ),
    ...[calls.discardUpload, rollCalls.discardRollUpload].map((call) =>
      route(call, ({ params, caller }) => dropUpload(ctx, params.id, caller)),
    ),
  ];
}
