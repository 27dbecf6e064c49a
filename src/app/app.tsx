import { StrictMode, type ReactElement } from 'react';
import { Provider } from 'react-redux';
import { BrowserRouter } from 'react-router-dom';
import { AppRoutes } from './app-routes.tsx';
import { ErrorDialog } from './error-dialog.tsx';
import { ProgressBar } from './progress-bar.tsx';
import { ScrollToTop } from './scroll-to-top.tsx';
import { store } from './store.ts';
import { Toasts } from './toasts.tsx';

export function App(): ReactElement {
  return (
    <StrictMode>
      <Provider store={store}>
        <BrowserRouter>
          <ProgressBar />
          <AppRoutes />
          <ScrollToTop />
          <Toasts />
          <ErrorDialog />
        </BrowserRouter>
      </Provider>
    </StrictMode>
  );
}
