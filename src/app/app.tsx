import { StrictMode, type ReactElement } from 'react';
import { Provider } from 'react-redux';
import { BrowserRouter } from 'react-router-dom';
import { store } from '#src/lib/store.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/session.ts';
import { AppRoutes } from './app-routes.tsx';
import { ErrorDialog } from './error-dialog.tsx';
import { ProgressBar } from './progress-bar.tsx';
import { ScrollToTop } from './scroll-to-top.tsx';
import { Toasts } from './toasts.tsx';

export function App(): ReactElement {
  // A sign-in or a sign-out starts every screen afresh, at the address as it then is.
  const userId = useSignal(session)?.user._id;
  return (
    <StrictMode>
      <Provider store={store}>
        <BrowserRouter key={userId}>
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
