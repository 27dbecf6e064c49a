import { startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { preloadFirstScreenCode, prefetchFirstScreen } from './app/prepare-first-screen.ts';
import { registerServiceWorker } from './app/service-worker.ts';
import { watchStorage } from './app/watch-storage.ts';
import { catchInstallOffer } from './features/platform/install/install-offer.ts';
import { reportEndedSessions } from './lib/abandoned-sessions.ts';
import { whenIdle } from './lib/activity.ts';
import { startI18n } from './lib/i18n.ts';
import { loadSession } from './offline/session.ts';
import { startOutboxSender } from './offline/start-sender.ts';
import './styles.css';

async function registerWhenPossible(): Promise<void> {
  await whenIdle();
  await Promise.all([
    registerServiceWorker(),
    import('./app/guard-taps.ts').then(({ guardDoubleTaps }) => guardDoubleTaps()),
  ]).catch(() => {
    window.addEventListener('online', () => void registerWhenPossible(), { once: true });
  });
}

async function start(): Promise<void> {
  catchInstallOffer();
  const stored = Promise.all([loadSession(), watchStorage()]);
  await Promise.all([
    stored.then(prefetchFirstScreen),
    Promise.all([stored, startI18n()]).then(preloadFirstScreenCode),
  ]);
  // As a transition, it is drawn in short slices and never holds up a touch.
  const root = createRoot(document.querySelector('#root') ?? document.body);
  startTransition(() => root.render(<App />));
  startOutboxSender();
  window.addEventListener('online', () => void reportEndedSessions());
  void reportEndedSessions();
  await registerWhenPossible();
}

void start();
