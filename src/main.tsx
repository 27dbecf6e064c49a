import { startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { watchStorage } from '#src/app/watch-storage.ts';
import { App } from './app/app.tsx';
import { loadFirstCode, readFirstAnswers } from './app/prepare-first-screen.ts';
import { registerServiceWorker } from './app/service-worker.ts';
import { catchInstallOffer } from './features/platform/install/install-offer.ts';
import { sendAbandoned } from './lib/abandoned-sessions.ts';
import { whenIdle } from './lib/activity.ts';
import { startI18n } from './lib/i18n.ts';
import { keepSending } from './offline/keep-sending.ts';
import { loadSession } from './offline/session.ts';
import './styles.css';

async function registerWhenPossible(): Promise<void> {
  await whenIdle();
  await Promise.all([
    registerServiceWorker(),
    import('./app/guard-taps.ts').then(({ guardTaps }) => guardTaps()),
  ]).catch(() => {
    window.addEventListener('online', () => void registerWhenPossible(), { once: true });
  });
}

async function start(): Promise<void> {
  catchInstallOffer();
  const stored = Promise.all([loadSession(), watchStorage()]);
  await Promise.all([
    stored.then(readFirstAnswers),
    Promise.all([stored, startI18n()]).then(loadFirstCode),
  ]);
  // As a transition, it is drawn in short slices and never holds up a touch.
  const root = createRoot(document.querySelector('#root') ?? document.body);
  startTransition(() => root.render(<App />));
  keepSending();
  window.addEventListener('online', () => void sendAbandoned());
  void sendAbandoned();
  await registerWhenPossible();
}

void start();
