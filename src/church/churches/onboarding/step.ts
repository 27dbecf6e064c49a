import type { Application, saveApplication } from '#common/churches/api/onboarding.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import type { Failure } from '#src/offline/exchange.ts';

type Draft = Omit<CallInput<typeof saveApplication>['body'], 'draft'>;

export interface StepProps {
  application: Application;
  /** Keeps changes on the server, and with `advance` goes to the next step. */
  save: (
    changes: Draft,
    options?: { advance?: boolean; form?: FormData },
  ) => Promise<Failure | undefined>;
  /** Shows the application as another call left it. */
  show: (application: Application) => void;
  advance: () => void;
}
