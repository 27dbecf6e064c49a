import type { Choice } from '#src/components/choice-field.tsx';

/** A choice for each value, with the label that `labelOf` gives it. */
export function choicesOf<const Value extends string>(
  values: readonly Value[],
  labelOf: (value: Value) => string,
): Choice<Value>[] {
  return values.map((value) => ({ value, label: labelOf(value) }));
}

/** A choice for each record: its id, labelled with its name. */
export function namedChoices(records: readonly { _id: string; name: string }[]): Choice<string>[] {
  return records.map(({ _id, name }) => ({ value: _id, label: name }));
}
