import { CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { usePrerendered } from '#src/lib/use-prerendered.ts';

interface FieldProblemProps {
  id?: string;
  text?: string;
  /** The field's. A prerendered form keeps an empty place under that name, for its inline script to fill. */
  name?: string;
}

export function FieldProblem({ id, text, name }: FieldProblemProps): ReactElement | null {
  const place = usePrerendered() ? name : undefined;
  if (text === undefined && place === undefined) return null;
  return (
    <p
      key={place}
      id={id}
      role="alert"
      data-problem={place}
      hidden={text === undefined}
      className="mt-1.5 flex gap-1.5 text-sm font-medium text-bad"
    >
      <CircleAlert className="mt-0.5 size-4 shrink-0" />
      <span suppressHydrationWarning>{text ?? ' '}</span>
    </p>
  );
}

interface FieldNoteProps {
  id: string;
  name?: string;
  hint?: string;
  problem?: string;
}

/** The line under a field: its error, or else its hint. */
export function FieldNote({ id, name, hint, problem }: FieldNoteProps): ReactElement {
  const hinted = problem === undefined && hint !== undefined;
  return (
    <>
      <FieldProblem id={hinted ? undefined : id} name={name} text={problem} />
      {hinted && (
        <p id={id} className="mt-1.5 text-sm text-soft">
          {hint}
        </p>
      )}
    </>
  );
}
