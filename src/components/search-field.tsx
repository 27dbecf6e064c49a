import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { inputClass } from './text-field.tsx';

export function SearchField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (typed: string) => void;
}): ReactElement {
  return (
    <div className="relative min-w-0 grow">
      <Search className="pointer-events-none absolute top-3.5 left-3 size-5 text-soft" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={100}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        className={`${inputClass(false)} pl-10`}
      />
    </div>
  );
}
