import { CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';

export function FieldProblem({ id, text }: { id?: string; text?: string }): ReactElement | null {
  if (text === undefined) return null;
  return (
    <p id={id} role="alert" className="mt-1.5 flex gap-1.5 text-sm font-medium text-bad">
      <CircleAlert className="mt-0.5 size-4 shrink-0" />
      {text}
    </p>
  );
}

interface FieldNoteProps {
  id: string;
  hint?: string;
  problem?: string;
}

/** The line under a field: its error, or else its hint. */
export function FieldNote({ id, hint, problem }: FieldNoteProps): ReactElement {
  return problem === undefined && hint !== undefined ? (
    <p id={id} className="mt-1.5 text-sm text-soft">
      {hint}
    </p>
  ) : (
    <FieldProblem id={id} text={problem} />
  );
}
