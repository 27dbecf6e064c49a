import { startSeededDemo } from '#server/testing/seeded-demo.ts';
import { startLayoutServer } from './layout-server.ts';

/** One demo answers all the component tests. Whatever they did, the books must agree after them. */
export default async function setUp(project) {
  const demo = await startSeededDemo();
  const layout = await startLayoutServer(demo.origin);
  project.provide('demoOrigin', demo.origin);
  project.provide('layoutPort', layout.port);
  return async () => {
    const [{ code, output }] = await Promise.all([demo.checkAndClose(), layout.close()]);
    if (code === 0) return;
    // Vitest reports a teardown's error, and would still pass.
    process.exitCode = 1;
    throw new Error(output);
  };
}
