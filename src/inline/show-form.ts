import type { FormTexts } from '#src/features/giving/give/describe-form.ts';
import { partField } from '#src/features/giving/give/gift-fields.ts';
import type { ReadForm } from '#src/features/giving/give/read-gift-form.ts';

// These change values, attributes and the texts that are marked for it, and never add or remove an
// element, so that React can still hydrate the form.

export function showValues(
  form: HTMLFormElement,
  values: Record<string, string | string[] | undefined>,
): void {
  for (const field of form.querySelectorAll<HTMLInputElement>('input:not([type=hidden]),select')) {
    const value = values[field.name] ?? '';
    if (/radio|checkbox/u.test(field.type)) field.checked = [value].flat().includes(field.value);
    else if (field.value !== value) field.value = String(value);
  }
}

export function showTexts(form: HTMLFormElement, texts: FormTexts): void {
  for (const place of form.querySelectorAll<HTMLElement>('[data-text]'))
    place.textContent = texts[place.dataset.text as keyof FormTexts];
}

/** By the name of the field that each belongs to. */
export function problemsOf(
  { amounts, problems }: ReadForm,
  split: boolean,
): Record<string, string | undefined> {
  const ofAmounts = Object.entries(amounts.problems).map(([key, problem]) => [
    key === 'total' ? (split ? 'split' : 'amount') : partField(key),
    problem?.text,
  ]);
  return { ...(Object.fromEntries(ofAmounts) as object), ...problems };
}

/** Gives the first field that has one. */
export function showProblems(
  form: HTMLFormElement,
  problems: Record<string, string | undefined>,
): HTMLElement | undefined {
  let first: HTMLElement | undefined;
  for (const place of form.querySelectorAll<HTMLElement>('[data-problem]')) {
    const name = place.dataset.problem ?? '';
    const text = problems[name];
    const field = form.querySelector<HTMLElement>(`[name="${name}"]`);
    place.hidden = !text;
    if (place.lastChild) place.lastChild.textContent = text ?? ' ';
    if (field?.hasAttribute('aria-invalid')) field.setAttribute('aria-invalid', String(!!text));
    if (text && field) first ??= field;
  }
  return first;
}
