import type { Call } from '#common/platform/api/call.ts';
import type { Language } from '#common/platform/languages.ts';
import { accountCall } from './account-call.ts';
import { currentOwner } from './current-session.ts';
import { inOutbox, type LanguageChoice } from './database.ts';
import { request, type ApiRequest } from './request.ts';
import { backOff, isFinal } from './send-rules.ts';

/** Messages follow the account's language, so the account is told once there is a network. */
export async function queueLanguage(language: Language): Promise<void> {
  const owner = currentOwner();
  await inOutbox(async (outbox) => {
    await outbox
      .where({ owner })
      .filter(({ kind }) => kind === 'language')
      .delete();
    const fresh = { revision: 0, failures: 0, dueAt: Date.now() };
    await outbox.add({ kind: 'language', owner, language, wish: 'change', ...fresh });
  });
}

export async function sendLanguage(choice: LanguageChoice): Promise<void> {
  const { key, owner } = choice;
  const outcome = await request<Call>(accountCall(choice) as ApiRequest<Call>, { owner });
  await inOutbox(async (outbox) => {
    if (outcome.kind === 'ok' || isFinal(outcome)) await outbox.delete(key);
    else await outbox.update(key, backOff(choice, outcome, Date.now()));
  });
}
