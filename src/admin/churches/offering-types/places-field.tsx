import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { AdminOfferingType } from '#common/churches/api/admin-offering-types.ts';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import type { FieldProps } from '#src/lib/use-form.ts';

/** Null stands for every church. */
export type Places = AdminOfferingType['churches'] | null;

export function PlacesField({
  value: places,
  problem,
  onChange,
}: FieldProps<Places>): ReactElement {
  const { t } = useTranslation();
  // So that trying "All churches" does not lose a long list.
  const [setAside, putAside] = useState(places ?? []);
  const [picks, setPicks] = useState(0);
  return (
    <>
      <ChoiceField
        legend={t('setup.taken_by')}

        value={places ? 'some' : 'all'}
        choices={[
          { value: 'all', label: t('books.all_churches') },
          { value: 'some', label: t('setup.chosen_churches') },
        ]}
        onChange={(who) => {
          putAside(places ?? setAside);
          onChange(who === 'all' ? null : setAside);
        }}
      />
      {places && places.length > 0 && (
        <ul aria-label={t('setup.chosen_churches')} className="card divide-y divide-line">
          {places.map((place) => (
            <li key={place._id} className="pl-3">
              <div className="flex items-center justify-between gap-2 font-medium">
                {place.name}
                <Button
                  look="quiet"
                  icon={X}
                  aria-label={t('setup.leave_out', { name: place.name })}
                  onClick={() => onChange(places.filter((each) => each !== place))}
                />
              </div>
              {place.level !== 'assembly' && (
                <div className="-mt-2 text-sm">
                  <CheckField
                    label={t('setup.and_under')}
                    value={place.and_under}
                    onChange={(and_under) =>
                      onChange(
                        places.map((each) => (each === place ? { ...each, and_under } : each)),
                      )
                    }
                  />
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
      {places && (
        <PlacePicker
          key={picks}
          focused={picks > 0}
          problem={problem}
          onPick={(church) => {
            setPicks(picks + 1);
            if (!places.some(({ _id }) => _id === church._id))
              onChange([...places, { ...church, and_under: church.level !== 'assembly' }]);
          }}
        />
      )}
    </>
  );
}

/** After a pick it starts afresh, ready for the next to be typed. */
function PlacePicker({
  focused,
  problem,
  onPick,
}: {
  focused: boolean;
  problem?: string;
  onPick: (church: PublicChurch) => void;
}): ReactElement {
  const { t } = useTranslation();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focused) frame.current?.querySelector('input')?.focus();
  }, [focused]);
  return (
    <div ref={frame}>
      <ChurchPicker
        level="any"
        label={t('setup.add_church')}
        value={null}
        problem={problem}
        onChange={(church) => church && onPick(church)}
      />
    </div>
  );
}
