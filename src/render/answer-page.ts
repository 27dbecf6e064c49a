import type { AnswerPage } from '#common/platform/pages.ts';
import { readReference } from '#src/features/giving/gifts/gift-stage.ts';
import { showForm, takeForm } from './answer-form.ts';
import { answerGift } from './answer-gift.tsx';
import { beginVisit } from './visit.ts';

// The renderer's entry. It runs on the server, and reaches the data only through the API, as the app does.

export const answerPage: AnswerPage = async (request) => {
  const visit = beginVisit(request);
  const [, , typed] = request.url.pathname.split('/');
  if (typed === undefined)
    return request.fields ? takeForm(visit, request.fields) : showForm(visit);
  return typed === 'find' || typed === ''
    ? undefined
    : answerGift(visit, readReference(decodeURIComponent(typed)));
};
