import { StrictMode, type ComponentType, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Provider, useDispatch, useSelector } from 'react-redux';
import { BrowserRouter } from 'react-router-dom';
import type { Store } from 'redux';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { InlineTap } from '#src/features/giving/give/adopt-taps.ts';
import type { FormPage } from '#src/features/giving/give/form-page.ts';
import { FormPageContext } from '#src/features/giving/give/use-gift-draft.ts';
import { activity } from '#src/lib/activity.ts';
import { selectError, showError } from '#src/lib/feedback.ts';
import { store as appStore } from '#src/lib/store.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import { AppRoutes } from './app-routes.tsx';
import { ScrollToTop } from './scroll-to-top.tsx';
import { Toasts } from './toasts.tsx';

function ErrorDialog(): ReactElement | null {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const error = useSelector(selectError);
  if (!error) return null;
  const close = (): void => void dispatch(showError(null));
  return (
    <Dialog role="alertdialog" title={error.title ?? t('shell.error_title')} onClose={close}>
      <p className="text-soft">{error.text}</p>
      <Button onClick={close}>{t('shell.close')}</Button>
    </Dialog>
  );
}

/** Decoration only: each screen says for itself that it is loading. */
function ProgressBar(): ReactElement | null {
  if (useSignal(activity) === 0) return null;
  return (
    <div
      aria-hidden
      data-testid="progress"
      className="fixed inset-x-0 top-0 z-50 h-0.75 overflow-hidden"
    >
      <div className="h-full w-2/5 animate-progress bg-accent" />
    </div>
  );
}

interface AppProps {
  /** What the give form was rendered from, on the server or in the page that the app began on. */
  page?: FormPage;
  /** The server has its own of these for each request. */
  store?: Store;
  Router?: ComponentType<{ children: ReactNode }>;
}

export function App({ page, store = appStore, Router = BrowserRouter }: AppProps): ReactElement {
  // A sign-in or a sign-out starts every screen afresh, at the address as it then is.
  const userId = useSignal(session)?.user._id;
  return (
    <StrictMode>
      <Provider store={store}>
        <FormPageContext value={page}>
          <Router key={userId}>
            <ProgressBar />
            <AppRoutes />
            <InlineTap />
            <ScrollToTop />
            <Toasts />
            <ErrorDialog />
          </Router>
        </FormPageContext>
      </Provider>
    </StrictMode>
  );
}
