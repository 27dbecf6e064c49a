import { html, type Html } from './html.ts';

const STYLE = `
:root { color-scheme: light dark; --page: #eef1f6; --card: #fff; --ink: #1b2230; --soft: #556075;
  --line: #d5dbe6; --accent: #2748b8; --on-accent: #fff; --bad: #a32116 }
@media (prefers-color-scheme: dark) { :root { --page: #11151d; --card: #1b212d; --ink: #e9edf5;
  --soft: #a3adc0; --line: #323b4d; --accent: #9db2ff; --on-accent: #11151d; --bad: #ff9d94 } }
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.45 system-ui, sans-serif }
header { padding: 8px 16px; background: #1b2230; color: #fff; font-size: 14px; text-align: center }
nav { display: flex; justify-content: center; gap: 4px; padding: 8px }
nav a { padding: 10px 14px; border-radius: 10px; color: var(--ink); text-decoration: none }
nav a[aria-current] { background: var(--card); font-weight: 600 }
main { max-width: 440px; margin: auto; padding: 8px 16px 40px; overflow-wrap: anywhere }
h1 { margin: 8px 0; font-size: 24px } h2 { margin: 24px 0 8px; font-size: 17px }
p { margin: 4px 0 } a { color: var(--accent) }
.card { display: block; margin: 10px 0; padding: 16px; border: 1px solid var(--line);
  border-radius: 16px; background: var(--card) }
.soft { color: var(--soft); font-size: 14px } .bad { color: var(--bad); font-weight: 600 }
.figure { font-size: 28px; font-weight: 700; font-variant-numeric: tabular-nums }
.row { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 12px } .row > * { flex: 1 }
label { display: block; margin: 10px 0 }
.keys { display: grid; grid-template-columns: repeat(3, 1fr); gap: 6px; margin: 12px 0 } .keys button { font-size: 20px }
.screen { padding: 12px; border-radius: 10px; background: var(--page); font: 15px/1.4 ui-monospace, monospace;
  white-space: pre-wrap }
a.button { display: grid; place-items: center; font-weight: 600; text-decoration: none }
button, a.button, select, label > input:not([type=radio], [type=checkbox]) { min-height: 48px; padding: 0 12px; border: 1px solid var(--soft);
  border-radius: 12px; background: var(--card); color: inherit; font: inherit }
select, label > input:not([type=radio], [type=checkbox]) { display: block; width: 100%; margin-top: 4px }
button { cursor: pointer; font-weight: 600; white-space: nowrap }
button.main { border: 0; background: var(--accent); color: var(--on-accent) }
fieldset { margin: 0; padding: 0; border: 0 } iframe { width: 100%; height: 520px; border: 0 }`;

// Keeps the part of a page marked "live" up to date, without disturbing a tap in progress.
const LIVE_SCRIPT = `
const live = document.getElementById('live');
let shown = live?.innerHTML;
if (live) setInterval(async () => {
  const text = await fetch(location.href).then((reply) => reply.text(), () => '');
  const fresh = new DOMParser().parseFromString(text, 'text/html').getElementById('live');
  if (fresh && fresh.innerHTML !== shown) live.innerHTML = shown = fresh.innerHTML;
}, 1000);`;

const SECTIONS = [
  ['Phone', '/sandbox/phone'],
  ['Inbox', '/sandbox/inbox'],
  ['Controls', '/sandbox'],
] as const;

export function page(title: string, body: Html): string {
  const links = SECTIONS.map(
    ([name, href]) =>
      html`<a href="${href}" ${name === title && html`aria-current="page"`}>${name}</a>`,
  );
  const inSection = SECTIONS.some(([name]) => name === title);
  const content = html`<header>Sandbox: a stand-in for the real providers. No money moves.</header>
    ${inSection && html`<nav>${links}</nav>`}
    <main>
      <h1>${title}</h1>
      ${body}
    </main>`;
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>${html`${title}`.markup} · Sandbox</title><style>${STYLE}</style></head>
<body>${content.markup}<script>${LIVE_SCRIPT}</script></body></html>`;
}
