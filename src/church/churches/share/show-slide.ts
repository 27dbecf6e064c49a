import { slideShowing } from '#src/lib/slide-showing.ts';

/**
 * Covers the app with a slide until a click or Escape. It lies outside React's tree and holds only
 * what is public, so it stays up while the idle session behind it ends.
 */
export function showSlide(src: string, alt: string, { fullScreen = false } = {}): void {
  if (slideShowing.get()) return;
  const image = Object.assign(document.createElement('img'), { src, alt });
  image.style.cssText = 'width:100%;height:100%;object-fit:contain';
  const cover = Object.assign(document.createElement('dialog'), { ariaLabel: alt });
  cover.style.cssText = 'width:100%;height:100%;max-width:none;max-height:none;background:#000';
  cover.append(image);
  cover.addEventListener('click', ({ detail }) => {
    // Not the second half of the double tap that opened it.
    if (detail < 2) cover.close();
  });
  cover.addEventListener('fullscreenchange', () => {
    if (!document.fullscreenElement) cover.close();
  });
  cover.addEventListener('close', () => {
    cover.remove();
    slideShowing.set(false);
  });
  document.body.append(cover);
  cover.showModal();
  slideShowing.set(true);
  // Where the browser refuses, the slide still fills its window.
  if (fullScreen && document.fullscreenEnabled) image.requestFullscreen().catch(() => undefined);
}
