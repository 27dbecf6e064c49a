import type * as admin from '#common/imports/api/imports.ts';
import type * as roll from '#common/imports/api/roll-imports.ts';
import type { RequestOptions } from '#src/offline/request.ts';

/** Checking a long file takes longer than a request is usually given. */
export const PATIENTLY: RequestOptions = { download: (response) => response.json() };

/** The console and a church make the same calls, each at its own address. */
export type UploadsPath = 'admin/csv-uploads' | 'church/roll-uploads';

export type GetSample = typeof admin.getSampleFile | typeof roll.getSampleRoll;
export type UploadFile = typeof admin.uploadSpreadsheet | typeof roll.uploadRoll;
export type ListUploads = typeof admin.listUploads | typeof roll.listRollUploads;
export type GetUpload = typeof admin.getUploadedSheet | typeof roll.getRollUpload;
export type AdjustUpload = typeof admin.adjustUpload | typeof roll.adjustRollUpload;
export type ExportProblems = typeof admin.exportUploadProblems | typeof roll.exportRollProblems;
export type ImportUploaded = typeof admin.startImport | typeof roll.startRollImport;
export type DiscardUpload = typeof admin.discardUpload | typeof roll.discardRollUpload;
