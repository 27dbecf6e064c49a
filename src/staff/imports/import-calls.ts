import {
  adjustUpload,
  discardUpload,
  exportUploadProblems,
  getSampleFile,
  getUploadedSheet,
  listUploads,
  startImport,
  uploadSpreadsheet,
} from '#common/imports/api/imports.ts';
import {
  adjustRollUpload,
  discardRollUpload,
  exportRollProblems,
  getRollUpload,
  getSampleRoll,
  listRollUploads,
  startRollImport,
  uploadRoll,
} from '#common/imports/api/roll-imports.ts';
import type { RequestOptions } from '#src/offline/request.ts';

/** Checking a long file takes longer than a request is usually given. */
export const LONG_TIMEOUT: RequestOptions = { download: (response) => response.json() };

export const CHURCH_UPLOADS = {
  sample: getSampleFile,
  upload: uploadSpreadsheet,
  list: listUploads,
  get: getUploadedSheet,
  adjust: adjustUpload,
  exportProblems: exportUploadProblems,
  start: startImport,
  discard: discardUpload,
};

export const ROLL_UPLOADS = {
  sample: getSampleRoll,
  upload: uploadRoll,
  list: listRollUploads,
  get: getRollUpload,
  adjust: adjustRollUpload,
  exportProblems: exportRollProblems,
  start: startRollImport,
  discard: discardRollUpload,
};

/** The console imports churches, and a church its roll, by the same steps. */
export type UploadCalls = typeof CHURCH_UPLOADS | typeof ROLL_UPLOADS;
