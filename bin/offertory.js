#!/usr/bin/env node
import { existsSync } from 'node:fs';

const bundle = new URL('../dist/server/main.js', import.meta.url);
if (existsSync(bundle)) {
  await import(bundle.href);
} else {
  console.error('Offertory is not built yet. Run: npm run build');
  process.exitCode = 1;
}
