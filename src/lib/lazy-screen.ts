import { lazy, type ComponentType, type LazyExoticComponent } from 'react';
import { SECOND_MS } from '#common/platform/durations.ts';
import { withProgressBar } from './activity.ts';

const CHUNK_TIMEOUT_MS = 120 * SECOND_MS;

type Chunk<Props> = { default: ComponentType<Props> };

/** A screen whose code loads when it is first shown, with the progress bar and a time limit. */
export function lazyScreen<Props = object>(
  load: () => Promise<Chunk<Props>>,
): LazyExoticComponent<ComponentType<Props>> {
  return lazy(() =>
    withProgressBar(
      new Promise<Chunk<Props>>((resolve, reject) => {
        const timer = setTimeout(
          () => reject(new Error('The screen did not load')),
          CHUNK_TIMEOUT_MS,
        );
        void load()
          .then(resolve, reject)
          .finally(() => clearTimeout(timer));
      }),
    ),
  );
}
