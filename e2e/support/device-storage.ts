/** Opens a page of the app's origin that runs none of its code. */
async function openBlank(page) {
  await page.route('**/blank.html', (route) =>
    route.fulfill({ contentType: 'text/html', body: '' }),
  );
  await page.goto('/blank.html');
}

/** Every IndexedDB database, with its stores, indexes and records, and localStorage. */
export function dumpDevice(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    async function dumpStore(database, name) {
      const store = database.transaction(name).objectStore(name);
      const indexes = [...store.indexNames].map((each) => {
        const { keyPath, unique, multiEntry } = store.index(each);
        return { name: each, keyPath, unique, multiEntry };
      });
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      const { keyPath, autoIncrement } = store;
      return { name, keyPath, autoIncrement, indexes, keys, values };
    }
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      const stores = [...database.objectStoreNames].map((each) => dumpStore(database, each));
      databases.push({ name, version, stores: await Promise.all(stores) });
      database.close();
    }
    return { databases, localStorage: Object.entries(localStorage) };
  });
}

/** Makes a new browser's storage what it was on the device that was dumped. */
export async function loadDevice(page, dump) {
  await openBlank(page);
  await page.evaluate(async ({ databases, localStorage: entries }) => {
    for (const [name, value] of entries) localStorage.setItem(name, value);
    for (const { name, version, stores } of databases) {
      const opening = indexedDB.open(name, version);
      opening.addEventListener('upgradeneeded', () => {
        for (const { name: storeName, keyPath, autoIncrement, indexes, keys, values } of stores) {
          const store = opening.result.createObjectStore(storeName, { keyPath, autoIncrement });
          for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
          for (const [at, value] of values.entries())
            store.add(value, keyPath ? undefined : keys[at]);
        }
      });
      await new Promise((resolve, reject) => {
        opening.addEventListener('success', resolve);
        opening.addEventListener('error', () => reject(opening.error));
      });
      opening.result.close();
    }
  }, dump);
}
