import writeExcelFile, { type SheetData } from 'write-excel-file/node';

/** An xlsx file as another program writes it, with shared strings, from each sheet's name and rows. */
export function makeWorkbook(sheets: Record<string, SheetData>): Promise<Buffer> {
  return writeExcelFile(
    Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: 'mm-dd-yy' })),
  ).toBuffer();
}
