import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { buttonClass } from './button.tsx';

interface FileButtonProps {
  label: string;
  icon: LucideIcon;
  types: string[];
  multiple?: boolean;
  onPick: (files: File[]) => void;
}

export function FileButton({
  label,
  icon: Icon,
  types,
  multiple,
  onPick,
}: FileButtonProps): ReactElement {
  return (
    <label className={`${buttonClass('plain')} frames-focus relative cursor-pointer`}>
      <Icon className="size-5 shrink-0" />
      {label}
      <input
        type="file"
        accept={types.join()}
        multiple={multiple}
        className="sr-only"
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          // So that the same file can be picked again.
          target.value = '';
        }}
      />
    </label>
  );
}
