// Writes the few parts of an xlsx file (ECMA-376) that a plain table needs. The libraries that are
// maintained either hold every row in memory or have no number formats.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { DAY_MS } from '#common/platform/durations.ts';
import type { Writer } from '../documents/document-thread.ts';

/** A date is a day at midnight UTC. Text is stored as text, which Excel never takes for a formula. */
export type XlsxCell = string | number | Date | { amount: number; decimals: number } | null;

interface XlsxColumn {
  title: string;
  /** In characters. */
  width: number;
}

/** Excel's limit, with the header. More rows go on in a further sheet. */
const ROWS_PER_SHEET = 1_048_576;
/** Excel stores a date as a count of days. This is its count for 1 January 1970. */
const UNIX_EPOCH_DAYS = 25_569;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Positions in `cellXfs` below. Formats 3 and 4 are built in: `#,##0` and `#,##0.00`. */
const STYLE = { plain: 0, header: 1, date: 2, wholeAmount: 3, decimalAmount: 4 };
const STYLES = `<styleSheet xmlns="${SPREADSHEET}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="dd-mm-yyyy"/></numFmts>
<fonts count="2">
  <font><sz val="11"/><name val="Calibri"/></font>
  <font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
  <fill><patternFill patternType="none"/></fill>
  <fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">
  <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
  <xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
  <xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
  <xf numFmtId="3" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
  <xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** A to Z, then AA. */
function columnName(index: number): string {
  const letter = String.fromCodePoint(65 + (index % 26));
  return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}

function cellXml(cell: XlsxCell, place: string, textStyle: number): string {
  if (cell === null) return '';
  if (typeof cell === 'string') {
    const text = cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    // The shortest form of text, so that a long roll's export stays within what the importer unpacks.
    const style = textStyle === STYLE.plain ? '' : ` s="${textStyle}"`;
    const space = /^\s|\s$|\n/u.test(text) ? ' xml:space="preserve"' : '';
    return `<c r="${place}"${style} t="str"><v${space}>${text}</v></c>`;
  }
  const number = (value: number, style: number): string =>
    `<c r="${place}" s="${style}"><v>${value}</v></c>`;
  if (typeof cell === 'number') return number(cell, STYLE.plain);
  if (cell instanceof Date) return number(cell.getTime() / DAY_MS + UNIX_EPOCH_DAYS, STYLE.date);
  return number(cell.amount, cell.decimals > 0 ? STYLE.decimalAmount : STYLE.wholeAmount);
}

function rowXml(cells: XlsxCell[], row: number): string {
  const textStyle = row === 1 ? STYLE.header : STYLE.plain;
  const xml = cells.map((cell, index) => cellXml(cell, columnName(index) + row, textStyle));
  return `<row r="${row}">${xml.join('')}</row>`;
}

/** Up to the end of the header, which stays in view when the sheet is scrolled. */
function sheetStart(columns: XlsxColumn[]): string {
  const titles = columns.map(({ title }) => title);
  const widths = columns.map(
    ({ width }, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  return `<worksheet xmlns="${SPREADSHEET}">
<sheetViews><sheetView workbookViewId="0">
  <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<cols>${widths.join('')}</cols>
<sheetData>${rowXml(titles, 1)}`;
}
const SHEET_END = '</sheetData></worksheet>';

/** The parts that list the sheets, by their path. They come last, once the sheets are counted. */
function indexParts(sheetCount: number): Record<string, string> {
  const eachSheet = (xml: (sheet: number) => string): string =>
    Array.from({ length: sheetCount }, (_, index) => xml(index + 1)).join('');
  const contentType = (path: string, kind: string): string =>
    `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const link = (id: string, kind: string, path: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${kind}" Target="${path}"/>`;
  const links = (xml: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${contentType('workbook.xml', 'sheet.main')}${contentType('styles.xml', 'styles')}
${eachSheet((sheet) => contentType(`worksheets/sheet${sheet}.xml`, 'worksheet'))}
</Types>`,
    '_rels/.rels': links(link('rId1', 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}">
<bookViews><workbookView/></bookViews>
<sheets>${eachSheet((sheet) => `<sheet name="${sheet}" sheetId="${sheet}" r:id="rId${sheet}"/>`)}</sheets>
</workbook>`,
    'xl/_rels/workbook.xml.rels': links(
      eachSheet((sheet) => link(`rId${sheet}`, 'worksheet', `worksheets/sheet${sheet}.xml`)) +
        link(`rId${sheetCount + 1}`, 'styles', 'styles.xml'),
    ),
  };
}

/** Text must be fit for XML: no control characters. */
export function writeXlsx(columns: XlsxColumn[]): Writer<XlsxCell[]> {
  const zipped: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    zipped.push(chunk);
  });
  function addPart(path: string, xml: string, isWhole: boolean): ZipDeflate {
    // The fastest level, since gifts need the processor too.
    const part = new ZipDeflate(path, { level: 1 });
    zip.add(part);
    part.push(strToU8(DECLARATION + xml), isWhole);
    return part;
  }
  let sheetCount = 0;
  function addSheet(): ZipDeflate {
    sheetCount += 1;
    return addPart(`xl/worksheets/sheet${sheetCount}.xml`, sheetStart(columns), false);
  }

  addPart('xl/styles.xml', STYLES, true);
  let sheet = addSheet();
  let row = 1;
  function add(rows: XlsxCell[][]): Uint8Array {
    let xml = '';
    for (const cells of rows) {
      if (row === ROWS_PER_SHEET) {
        sheet.push(strToU8(xml + SHEET_END), true);
        [sheet, row, xml] = [addSheet(), 1, ''];
      }
      row += 1;
      xml += rowXml(cells, row);
    }
    sheet.push(strToU8(xml));
    return Buffer.concat(zipped.splice(0));
  }
  function end(): Uint8Array {
    sheet.push(strToU8(SHEET_END), true);
    for (const [path, xml] of Object.entries(indexParts(sheetCount))) addPart(path, xml, true);
    zip.end();
    return Buffer.concat(zipped);
  }
  return { add, end };
}
