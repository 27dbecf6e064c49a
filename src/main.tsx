import { createRoot } from 'react-dom/client';
import { watchStorage } from '#src/app/watch-storage.ts';
import { App } from './app/app.tsx';
import { registerServiceWorker } from './app/service-worker.ts';
import { catchInstallOffer } from './features/install/install-offer.ts';
import { sendAbandoned } from './lib/abandoned-sessions.ts';
import { whenIdle } from './lib/activity.ts';
import { startI18n } from './lib/i18n.ts';
import { keepSending } from './offline/keep-sending.ts';
import { loadSession } from './offline/session.ts';
import './styles.css';

async function registerWhenPossible(): Promise<void> {
  await whenIdle();
  await registerServiceWorker().catch(() => {
    window.addEventListener('online', () => void registerWhenPossible(), { once: true });
  });
}

async function start(): Promise<void> {
  catchInstallOffer();
  await Promise.all([Promise.all([loadSession(), watchStorage()]).then(keepSending), startI18n()]);
  createRoot(document.querySelector('#root') ?? document.body).render(<App />);
  window.addEventListener('online', () => void sendAbandoned());
  void sendAbandoned();
  await registerWhenPossible();
}

void start();
