import { ArrowUp } from 'lucide-react';
import { useSyncExternalStore, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

const SHOW_PAST_PX = 250;

function onScroll(listener: () => void): () => void {
  window.addEventListener('scroll', listener, { passive: true });
  return () => window.removeEventListener('scroll', listener);
}

export function ScrollToTop(): ReactElement | null {
  const { t } = useTranslation();
  const scrolled = useSyncExternalStore(onScroll, () => window.scrollY > SHOW_PAST_PX);
  if (!scrolled) return null;
  // On a phone it sits at the top, clear of the main action and of the switches above that.
  return (
    <button
      type="button"
      aria-label={t('shell.to_top')}
      onClick={() => window.scrollTo({ top: 0, behavior: 'smooth' })}
      className="fixed top-2 right-2 z-30 grid size-12 place-items-center rounded-full border border-line bg-card text-soft shadow-md lg:top-auto lg:right-6 lg:bottom-6 print:hidden"
    >
      <ArrowUp className="size-5" />
    </button>
  );
}
