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
  const scrolled = useSyncExternalStore(
    onScroll,
    () => window.scrollY > SHOW_PAST_PX,
    () => false,
  );
  if (!scrolled) return null;
  // It never floats over a row: a phone has it as a bar that the page passes under, and a desk in the margin.
  return (
    <button
      id="to-top"
      type="button"
      aria-label={t('shell.to_top')}
      onClick={() => window.scrollTo({ top: 0, behavior: 'smooth' })}
      className="fixed top-0 right-0 z-30 grid h-12 w-full place-items-center border-b border-line bg-card text-soft lg:top-auto lg:bottom-6 lg:w-8 lg:border print:hidden"
    >
      <ArrowUp className="size-5" />
    </button>
  );
}
