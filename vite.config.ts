import { readFileSync } from 'node:fs';
import path from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA, type ManifestOptions } from 'vite-plugin-pwa';
import { compileAhead } from './scripts/build/compile-ahead.ts';
import { firstPaint } from './scripts/build/first-paint.ts';
import { inlineCalls } from './scripts/build/inline-calls.ts';
import { memberFiles } from './scripts/build/member-files.ts';

const manifest = JSON.parse(
  readFileSync('manifest.webmanifest', 'utf8'),
) as Partial<ManifestOptions>;
const members = memberFiles();

export default defineConfig({
  plugins: [
    react({ jsxImportSource: 'app-jsx' }),
    inlineCalls(),
    tailwindcss(),
    firstPaint(),
    compileAhead(),
    members.plugin,
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'sw',
      filename: 'sw.ts',
      injectRegister: false,
      includeManifestIcons: false,
      manifest,
      injectManifest: {
        rollupFormat: 'iife',
        buildPlugins: { vite: [inlineCalls()] },
        globPatterns: [
          'index.html',
          'icon.svg',
          'icon-192.png',
          'assets/*.js',
          'assets/more-*.css',
        ],
        manifestTransforms: [
          (entries) => ({ manifest: entries.filter(({ url }) => members.includes(url)) }),
        ],
      },
    }),
  ],
  resolve: {
    alias: {
      // Dexie's default build is ES5, and larger.
      dexie: 'dexie/dist/modern/dexie.mjs',
      // React's own, but for keeping dates on one line.
      'app-jsx': path.resolve('src/lib/jsx'),
    },
  },
  build: {
    outDir: 'dist/app',
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      // One file for all that a guest needs: it compresses better, and saves round trips.
      output: { codeSplitting: { groups: [{ name: 'app', tags: ['$initial'] }] } },
    },
  },
});
