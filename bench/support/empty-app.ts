import fastifyStatic from '@fastify/static';
import react from '@vitejs/plugin-react';
import fastify from 'fastify';
import { build } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { compressFolder } from '../../scripts/build/compress.ts';
import { freePort } from '../../scripts/setup/free-port.ts';
import config from '../../vite.config.ts';

/** Builds `bench/empty-app` into a folder, with a precaching worker, and serves it in brotli. */
export async function startEmptyApp(
  outDir: string,
): Promise<{ port: number; stop(): Promise<void> }> {
  process.env.NODE_ENV = 'production';
  const worker = VitePWA({
    injectRegister: false,
    manifest: false,
    workbox: { clientsClaim: true, inlineWorkboxRuntime: true },
  });
  await build({
    configFile: false,
    root: 'bench/empty-app',
    logLevel: 'error',
    plugins: [react(), worker],
    resolve: config.resolve,
    build: { outDir, emptyOutDir: true, modulePreload: { polyfill: false } },
  });
  compressFolder(outDir);

  const server = fastify({ forceCloseConnections: true });
  await server.register(fastifyStatic, { root: outDir, preCompressed: true });
  const port = await freePort();
  await server.listen({ port, host: '127.0.0.1' });
  return { port, stop: () => server.close() };
}
