import { flushSync } from 'react-dom';

/** Shows a form's problems, and moves to the first, unfolding whatever hides it. */
export function focusFirstProblem(form: HTMLFormElement, showProblems: () => void): void {
  flushSync(showProblems);
  const field = form.querySelector<HTMLElement>(
    '[aria-invalid="true"], [data-invalid="true"] input',
  );
  field?.closest('details')?.setAttribute('open', '');
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: 'center' });
}
