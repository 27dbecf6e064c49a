import { seededDemo } from '#server/testing/seeded-demo.ts';

/** Leaves a seeded demo's folder for each worker to copy. */
export default async function seedDemo() {
  process.env.SEEDED_DEMO = await seededDemo();
}
