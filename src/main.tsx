import { loadSession } from '#src/offline/current-session.ts';
import { loadStyles, renderApp } from './app/render-app.tsx';
import { registerServiceWorker } from './app/service-worker.ts';
import { watchStorage } from './app/watch-storage.ts';
import { adoptKeptTaps } from './features/giving/give/adopt-taps.ts';
import { catchInstallOffer } from './features/platform/install/install-offer.ts';
import { reportEndedSessions } from './lib/abandoned-sessions.ts';
import { whenIdle } from './lib/activity.ts';
import { startI18n } from './lib/i18n.ts';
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
  await Promise.all([loadSession(), watchStorage().then(adoptKeptTaps), startI18n(), loadStyles()]);
  await renderApp();
  startOutboxSender();
  window.addEventListener('online', () => void reportEndedSessions());
  void reportEndedSessions();
  await registerWhenPossible();
}

void start();
