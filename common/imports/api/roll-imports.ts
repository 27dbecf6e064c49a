import * as z from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { cursorQuery, exportFields } from '#common/platform/api/fields.ts';
import * as admin from './imports.ts';

// The console's importer, for one church's roll.

const ofRoll = { tag: 'Roll', access: { grant: 'Roll:CanUpdate', narrowed: true } } as const;
const one = { ...ofRoll, path: 'church/roll-uploads/:id' } as const;

export const getSampleRoll = defineCall({
  ...admin.getSampleFile,
  ...ofRoll,
  path: 'church/roll-uploads/sample',
  query: z.object(exportFields),
});

export const uploadRoll = defineCall({
  ...admin.uploadSpreadsheet,
  ...ofRoll,
  path: 'church/roll-uploads',
  body: atChurch.extend({ date_order: admin.dateOrder.optional() }),
  errors: [...admin.uploadSpreadsheet.errors, 'church_not_found'],
});

export const listRollUploads = defineCall({
  ...admin.listUploads,
  ...ofRoll,
  path: 'church/roll-uploads',
  query: cursorQuery.extend(atChurch.shape),
  errors: ['church_not_found'],
});

export const getRollUpload = defineCall({ ...admin.getUploadedSheet, ...one });
export const adjustRollUpload = defineCall({ ...admin.adjustUpload, ...one });
export const discardRollUpload = defineCall({ ...admin.discardUpload, ...one });
export const exportRollProblems = defineCall({
  ...admin.exportUploadProblems,
  ...ofRoll,
  path: 'church/roll-uploads/:id/problems',
});
export const exportRollChanges = defineCall({
  ...exportRollProblems,
  path: 'church/roll-uploads/:id/changes',
  summary: 'Every value that the import would change, old and new, as CSV or Excel',
});
export const undoRollImport = defineCall({
  ...admin.startImport,
  ...ofRoll,
  path: 'church/roll-uploads/:id/undo',
  summary: 'Undo a whole import, but for members who have changed or given since. Safe to repeat',
  errors: ['not_found', 'import_not_undoable'],
});
export const startRollImport = defineCall({
  ...admin.startImport,
  ...ofRoll,
  path: 'church/roll-uploads/:id/import',
});
