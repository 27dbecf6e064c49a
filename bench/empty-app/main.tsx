import { configureStore } from '@reduxjs/toolkit';
import { createApi, fakeBaseQuery } from '@reduxjs/toolkit/query/react';
import { Dexie } from 'dexie';
import { createInstance } from 'i18next';
import { useState, type ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { initReactI18next, useTranslation } from 'react-i18next';
import { Provider } from 'react-redux';
import { BrowserRouter, Route, Routes } from 'react-router-dom';

// The baseline: Offertory's libraries, each used once, around a field and a button. It has no
// styles, asks no API, and draws its form without waiting for the device's database.

const database = new Dexie('empty');
database.version(1).stores({ outbox: '++key' });
const api = createApi({
  baseQuery: fakeBaseQuery(),
  endpoints: (build) => ({
    waiting: build.query<number, void>({
      queryFn: async () => ({ data: await database.table('outbox').count() }),
    }),
  }),
});
const store = configureStore({
  reducer: { api: api.reducer },
  middleware: (defaults) => defaults().concat(api.middleware),
});

function Form(): ReactElement {
  const { t } = useTranslation();
  const [amount, setAmount] = useState('');
  return (
    <form>
      <input
        inputMode="decimal"
        value={amount}
        onChange={({ target }) => setAmount(target.value)}
      />
      <button type="submit">{t('give.submit', { amount })}</button>
      <output>{api.useWaitingQuery().data}</output>
    </form>
  );
}

await createInstance()
  .use(initReactI18next)
  .init({ lng: 'en', resources: { en: { translation: { give: { submit: 'Give {{amount}}' } } } } });
createRoot(document.querySelector('#root') ?? document.body).render(
  <Provider store={store}>
    <BrowserRouter>
      <Routes>
        <Route path="*" element={<Form />} />
      </Routes>
    </BrowserRouter>
  </Provider>,
);
setTimeout(() => void navigator.serviceWorker.register('/sw.js'), 1000);
