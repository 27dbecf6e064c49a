import { withProgressBar } from '#src/lib/activity.ts';
import type * as paymentScreens from './payment-screens.ts';

export function loadPaymentScreens(): Promise<typeof paymentScreens> {
  return withProgressBar(import('./payment-screens.ts'));
}
