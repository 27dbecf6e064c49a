import { verifyChurch, type PayableChurch } from '#common/churches/api/churches.ts';
import { wasPaid } from '#common/payments/status.ts';
import { parseAmount } from '#common/platform/money/parse-amount.ts';
import type { PageReply } from '#common/platform/pages.ts';
import type { FormPage } from '#src/features/giving/give/form-page.ts';
import { BLANK_DRAFT, presetOf, type GiftDraft } from '#src/features/giving/give/gift-draft.ts';
import { draftFromFields, partField } from '#src/features/giving/give/gift-fields.ts';
import { listMonths } from '#src/features/giving/give/list-months.ts';
import { ambiguityText } from '#src/features/giving/give/read-amounts.ts';
import { readGiftForm } from '#src/features/giving/give/read-gift-form.ts';
import { failureText } from '#src/lib/failure-text.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { initializeCall } from '#src/offline/gift-call.ts';
import { FORM_HEADER } from '#src/offline/kept-forms.ts';
import { goToGift } from './answer-gift.tsx';
import { cookieNonce, giftIdFor, keepNonce, postedNonce } from './nonce.ts';
import { answerFailure, answerWithShell } from './plain-page.tsx';
import { inlineTexts, renderForm } from './render-form.tsx';
import { textsIn } from './render.tsx';
import { isFromElsewhere, readInstallation, type Installation, type Visit } from './visit.ts';

interface Shown {
  church: PayableChurch;
  installation: Installation;
}

/** The form's own names for the API's fields. */
const FIELDS: Record<string, string | undefined> = {
  'method.phone': 'phone',
  'giver.phone': 'contact',
  'giver.email': 'contact',
};

async function readShown(visit: Visit): Promise<Shown | Failure> {
  const id = visit.url.searchParams.get('church')?.trim() ?? '';
  const [found, installation] = await Promise.all([
    visit.call({ call: verifyChurch, params: { id } }),
    readInstallation(visit),
  ]);
  if (found.kind !== 'ok')
    return found.code === 'invalid_request' ? { kind: 'refused', code: 'church_not_found' } : found;
  if (!installation) return { kind: 'unanswered' };
  return found.data.offering_types.length > 0
    ? { church: found.data, installation }
    : { kind: 'refused', code: 'church_not_approved' };
}

function pageOf(visit: Visit, shown: Shown, preset: Partial<GiftDraft>): FormPage {
  const { language } = visit;
  const nonce = keepNonce(visit, postedNonce(visit));
  const texts = inlineTexts(language);
  return { ...shown, language, months: listMonths(language), preset, nonce, texts };
}

/** If the form cannot be rendered, the app's shell says why, or opens the device's copy. */
export async function showForm(visit: Visit): Promise<PageReply | undefined> {
  if (!visit.url.searchParams.get('church')) return undefined;
  const shown = await readShown(visit);
  if ('kind' in shown)
    return visit.url.searchParams.has('plain')
      ? answerFailure(visit, shown)
      : answerWithShell(visit);
  const page = pageOf(visit, shown, presetOf(visit.url.searchParams));
  return visit.reply(200, { [FORM_HEADER]: '1' }, renderForm(page, visit.url));
}

/** With no script, a typed amount and a tapped one can both be posted. */
function clashingAmounts(fields: URLSearchParams, { currency }: PayableChurch): string[] {
  const both = [fields.get('amount')?.trim() ?? '', fields.get('suggested') ?? ''];
  const read = both.map((typed) => JSON.stringify(parseAmount(typed, currency)));
  return both.every(Boolean) && read[0] !== read[1] && !fields.has('split') ? both : [];
}

/** The church may have archived a type since the page was rendered. Its money must not go to another. */
function namesGoneType(fields: URLSearchParams, { offering_types: types }: PayableChurch): boolean {
  const type = fields.get('type');
  const named = fields.has('split')
    ? [...fields]
        .filter(([name, typed]) => name.startsWith(partField('')) && typed.trim())
        .map(([name]) => name)
    : type
      ? [partField(type)]
      : [];
  return named.some((name) => !types.some(({ _id }) => partField(_id) === name));
}

/** Makes the gift through the API, as the app would, or gives the form back as it was typed. */
export async function takeForm(visit: Visit, fields: URLSearchParams): Promise<PageReply> {
  const { url, language } = visit;
  // A page from a cache may carry another phone's nonce, so this one is first given its own.
  if (!cookieNonce(visit) && !url.searchParams.has('again') && !isFromElsewhere(visit)) {
    keepNonce(visit);
    return visit.reply(307, { location: `${url.pathname}${url.search || '?'}&again` });
  }
  const shown = await readShown(visit);
  if ('kind' in shown) return answerFailure(visit, shown);

  const t = textsIn(language);
  const draft = { ...BLANK_DRAFT, ...draftFromFields(fields, shown.church) };
  function giveBack(status: number, posted: FormPage['posted']): PageReply {
    return visit.reply(
      status,
      {},
      renderForm({ ...pageOf(visit, shown as Shown, draft), posted }, url),
    );
  }

  if (namesGoneType(fields, shown.church))
    return giveBack(422, { notice: t('errors.offering_type_not_accepted') });
  const clash = clashingAmounts(fields, shown.church);
  if (clash.length > 0) return giveBack(422, { problems: { amount: ambiguityText(t, clash) } });
  const { gift } = readGiftForm(t, draft, shown.church, { giftId: '', language });
  if (!gift) return giveBack(422, {});
  const nonce = postedNonce(visit);
  if (!nonce || isFromElsewhere(visit)) return giveBack(403, { notice: t('give.press_again') });

  const terms = { ...gift.terms, gift_id: giftIdFor(nonce, gift) };
  const outcome = await visit.call(
    initializeCall({ ...gift, terms, attempt: 1, tappedAt: Date.now() }, true),
  );
  if (outcome.kind === 'ok') {
    keepNonce(visit, nonce);
    return goToGift(visit, outcome.data, wasPaid(outcome.data.status) ? 'known' : undefined);
  }
  // With no script, nothing is saved to be sent later.
  const text = outcome.code === 'maintenance' ? t('give.closed_for_now') : failureText(t, outcome);
  if (outcome.kind !== 'refused') return giveBack(503, { notice: text });
  const field = FIELDS[outcome.field ?? ''];
  return giveBack(422, field ? { problems: { [field]: text } } : { notice: text });
}
