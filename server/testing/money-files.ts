import { readStatement } from '#server/imports/statements/read-statement.ts';

export const TODAY = '2027-01-03';

/** A file, given as its bytes, its text or its lines. */
export function bytesOf(content) {
  return Buffer.from(Array.isArray(content) ? content.join('\n') : content);
}

export function statementOf(content, setting = {}) {
  return readStatement(bytesOf(content), { today: TODAY, ...setting });
}

/** Each problem or caution as its row, its cause and what that refers to. */
export function briefly(problems) {
  return problems.map(({ row, cause, other }) => `${row} ${cause} ${other}`.trim());
}

export function amountsOf({ lines }) {
  return lines.map(({ amount_minor }) => amount_minor);
}
