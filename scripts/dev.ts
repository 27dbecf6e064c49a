import { spawn } from 'node:child_process';
import { createServer } from 'vite';

// The app with hot reload, in front of a demo that restarts when the server's code changes.
const port = Number(process.env.PORT ?? 3000);
const apiPort = port + 1;
const target = `http://127.0.0.1:${apiPort}`;

const demo = spawn('npx --no-install tsx watch --clear-screen=false server/cli/main.ts demo', {
  shell: true,
  stdio: ['ignore', 'inherit', 'inherit'],
  env: { PUBLIC_URL: `http://localhost:${port}`, ...process.env, PORT: String(apiPort) },
});
const vite = await createServer({
  server: {
    port,
    strictPort: true,
    proxy: {
      '/api/': target,
      '/socket.io/': { target, ws: true },
      '^/(?:sandbox|logos|brand)(?:/|$)': target,
    },
    watch: { ignored: ['**/data/**'] },
  },
});
await vite.listen();
demo.on('exit', () => void vite.close());
