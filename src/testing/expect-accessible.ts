import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, inject } from 'vitest';
import { settle } from './steps.ts';

declare module 'vitest' {
  interface ProvidedContext {
    layoutPort: number;
  }
}

/** Has Chromium lay out the screen as it now is. It must pass axe, and fit the window's width. */
export async function expectAccessible() {
  await settle();
  const screen = {
    viewport: { width: innerWidth, height: innerHeight },
    title: document.title,
    lang: document.documentElement.lang,
    html: document.body.innerHTML,
    fields: [...document.querySelectorAll('input, select, textarea')].map(({ value, checked }) => ({
      value,
      checked,
    })),
  };
  const request = http.request({ host: '127.0.0.1', port: inject('layoutPort'), method: 'POST' });
  const [reply] = await once(request.end(JSON.stringify(screen)), 'response');
  expect(await json(reply)).toEqual([]);
}
