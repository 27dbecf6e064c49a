import { tracked } from '#src/lib/activity.ts';
import type * as laterSteps from './later-steps.ts';

export function loadLaterSteps(): Promise<typeof laterSteps> {
  return tracked(import('./later-steps.ts'));
}
