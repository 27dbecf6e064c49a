import '@testing-library/cypress/add-commands';

Cypress.on('window:before:load', (page) => {
  // A service worker would answer in place of Cypress's proxy. The Playwright tests cover it.
  Reflect.deleteProperty(Object.getPrototypeOf(page.navigator), 'serviceWorker');
  Object.defineProperty(page.navigator, 'languages', { value: ['en-GB'] });
});

// Cypress clears Web Storage between tests, and not IndexedDB, which holds the tokens and the outbox.
beforeEach(() => {
  for (const name of ['offertory', 'keyval-store']) indexedDB.deleteDatabase(name);
});
