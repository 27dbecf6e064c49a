import { defineConfig } from 'cypress';

export default defineConfig({
  viewportWidth: 360,
  viewportHeight: 740,
  defaultCommandTimeout: 30_000,
  fixturesFolder: false,
  screenshotsFolder: '../test-results/cypress',
  // The bars at the top and bottom would cover what is scrolled to an edge.
  scrollBehavior: 'center',
  e2e: { specPattern: 'e2e/*.cy.ts', supportFile: 'support/e2e.ts' },
});
