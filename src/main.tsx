import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { registerServiceWorker } from './app/service-worker.ts';
import { catchInstallOffer } from './features/install/install-offer.ts';
import { whenIdle } from './lib/activity.ts';
import { startI18n } from './lib/i18n.ts';
import { keepSending } from './offline/keep-sending.ts';
import './styles.css';

async function registerWhenPossible(): Promise<void> {
  await whenIdle();
  await registerServiceWorker().catch(() => {
    window.addEventListener('online', () => void registerWhenPossible(), { once: true });
  });
}

async function start(): Promise<void> {
  catchInstallOffer();
  keepSending();
  await startI18n();
  createRoot(document.querySelector('#root') ?? document.body).render(<App />);
  await registerWhenPossible();
}

void start();
