import { startSeededDemo } from '#server/testing/seeded-demo.ts';

/** One demo answers all the component tests. */
export default async function setUp(project) {
  const demo = await startSeededDemo();
  project.provide('demoOrigin', demo.origin);
  return demo.close;
}
