import { createSignal } from '#src/offline/signal.ts';

/** True while a slide covers the app. A congregation is looking, so nothing may be put over it. */
export const slideShowing = createSignal(false);
