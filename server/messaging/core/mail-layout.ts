import type { Language } from '#common/platform/languages.ts';

export interface MailContent {
  subject: string;
  text: string;
  html: string;
}

export interface MailParts {
  language: Language;
  subject: string;
  heading: string;
  intro: string;
  code?: string;
  rows?: [label: string, value: string][];
  action?: { label: string; url: string };
  footnote?: string;
}

function escape(text: string): string {
  return text.replace(/[&<>"']/gu, (character) => `&#${character.charCodeAt(0)};`);
}

/** A reference is wider than a narrow phone's cell. Any word that long is set smaller, and may break. */
function breakable(text: string): string {
  return text
    .split(/(\S{18,})/u)
    .map((part, index) =>
      index % 2 === 0
        ? escape(part)
        : `<span style="font-size:13px;word-break:break-all">${escape(part)}</span>`,
    )
    .join('');
}

/** Lays out a mail as plain text and as HTML. Everything passed in is treated as text. */
export function layOutMail(parts: MailParts): MailContent {
  const { language, subject, heading, intro, code, rows = [], action, footnote } = parts;
  const cell = 'padding:10px 0;border-top:1px solid #e7e0d4';
  const tableRows = rows.map(
    ([label, value]) =>
      `<tr><td style="${cell};padding-right:12px;color:#665e52">${breakable(label)}</td>` +
      `<td style="${cell};text-align:right;font-weight:600">${breakable(value)}</td></tr>`,
  );
  const figure = code
    ? `<p style="margin:0;font-size:32px;font-weight:700;letter-spacing:4px">${escape(code)}</p>`
    : '';
  const button = action
    ? `<p style="margin:24px 0 0"><a href="${escape(action.url)}" style="display:inline-block;padding:12px 20px;border-radius:12px;background:#0f6b57;color:#fff;font-weight:600;text-decoration:none">${escape(action.label)}</a></p>`
    : '';
  const small = footnote
    ? `<p style="margin:24px 0 0;color:#665e52;font-size:14px">${escape(footnote)}</p>`
    : '';
  const html = `<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"></head>
<body style="margin:0;padding:16px;background:#faf7f2;color:#221f1a;font:16px/1.5 system-ui,sans-serif">
<div style="max-width:480px;margin:auto;padding:24px;background:#fff;border-radius:16px;overflow-wrap:break-word">
<h1 style="margin:0 0 8px;font-size:22px">${escape(heading)}</h1>
<p style="margin:0 0 16px;white-space:pre-line">${escape(intro)}</p>
${figure}<table style="width:100%;border-collapse:collapse;font-size:15px">${tableRows.join('')}</table>
${button}${small}
</div></body></html>`;
  const table = rows.map(([label, value]) => `${label}: ${value}`).join('\n');
  const text = [heading, intro, code, table, action && `${action.label}: ${action.url}`, footnote]
    .filter(Boolean)
    .join('\n\n');
  return { subject: subject.replace(/\s+/gu, ' '), text, html };
}

/** Puts the installation's logo and name above a mail's heading. */
export function withMasthead(html: string, name: string, logoUrl: string | null): string {
  const logo =
    logoUrl === null
      ? ''
      : `<img src="${escape(logoUrl)}" alt="" width="32" height="32" style="margin-right:8px;vertical-align:middle;border-radius:6px">`;
  return html.replace(
    '<h1 ',
    (heading) =>
      `<p style="margin:0 0 16px;font-weight:700;color:#665e52">${logo}${escape(name)}</p>\n${heading}`,
  );
}
