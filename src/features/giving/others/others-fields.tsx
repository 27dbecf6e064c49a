import type { TFunction } from 'i18next';
import { Hash, History, Plus } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { MAX_OTHERS } from '#common/giving/others.ts';
import { Button } from '#src/components/button.tsx';
import { CheckField } from '#src/components/check-field.tsx';
import type { GiftDraft } from '../give/gift-draft.ts';
import { chosenType, readAmounts } from '../give/read-amounts.ts';
import { amountsByPerson } from './describe-others.ts';
import { OtherCard } from './other-card.tsx';
import { othersAt, type OtherDraft } from './others-draft.ts';
import { readOthers, type ReadOthers } from './read-others.ts';
import { isStillNamed, useHousemates } from './use-housemates.ts';

export interface OthersFieldsProps {
  church: PayableChurch;
  draft: GiftDraft;
  read: ReadOthers;
  /** Give has been tapped, so what is missing is named too. */
  submitted: boolean;
  onChange: (changes: Partial<GiftDraft>) => void;
}

/** `You: 70.00 · Kwame Mensah: 30.00`. */
function describeDraft(t: TFunction, draft: GiftDraft, church: PayableChurch): string {
  const { lines } = readAmounts(t, draft, church);
  const own = lines.length > 0 ? [{ name: t('others.you'), lines }] : [];
  return amountsByPerson(t, [...own, ...readOthers(t, draft, church).others], church.currency);
}

/** Who else a gift covers: members of the household by name, and anyone by member number. */
export function OthersFields(props: OthersFieldsProps): ReactElement {
  const { church, draft, read, submitted, onChange } = props;
  const { t } = useTranslation();
  const frame = useRef<HTMLDivElement>(null);
  const housemates = useHousemates(church._id);
  const others = othersAt(draft.others, church);
  const remembered = othersAt(draft.lastForOthers?.others, church);
  const again = {
    // An amount that is typed already stays.
    ...(!draft.amount.trim() && !draft.parts && draft.lastForOthers),
    others: remembered.filter(({ memberId }) => isStillNamed(memberId, housemates)),
  };
  const unpicked = (housemates ?? []).filter(
    ({ _id }) => !others.some(({ memberId }) => memberId === _id),
  );

  /** The button that was tapped goes away, so the focus is moved on. */
  function changeAndFocus(changes: Partial<GiftDraft>, selector?: string): void {
    flushSync(() => onChange(changes));
    (selector ? frame.current?.querySelector<HTMLElement>(selector) : frame.current)?.focus();
  }
  function add(who: Partial<OtherDraft>): void {
    const before = who.memberId && remembered.find(({ memberId }) => memberId === who.memberId);
    const lines = before
      ? before.lines
      : [{ typeId: chosenType(draft, church)?._id ?? '', amount: '' }];
    changeAndFocus(
      { others: [...others, { churchId: church._id, memberNumber: '', name: '', lines, ...who }] },
      'fieldset:last-of-type input',
    );
  }

  return (
    <div ref={frame} tabIndex={-1} className="flex flex-col gap-3 outline-none">
      {others.length === 0 && again.others.length > 0 && (
        <Button
          icon={History}
          className="justify-start! text-left!"
          onClick={() => changeAndFocus(again)}
        >
          <span className="min-w-0">
            {t('others.as_last_time')}{' '}
            <span className="block text-sm font-normal text-soft">
              {describeDraft(t, { ...draft, ...again }, church)}
            </span>
          </span>
        </Button>
      )}
      {others.map((other, index) => (
        <OtherCard
          key={other.memberId ?? String(index)}
          church={church}
          other={other}
          problems={submitted ? read.problems[index] : undefined}
          onChange={(changed) =>
            onChange({ others: others.map((each) => (each === other ? changed : each)) })
          }
          onRemove={() => changeAndFocus({ others: others.filter((each) => each !== other) })}
        />
      ))}
      {others.length < MAX_OTHERS && (
        <div className="flex flex-wrap gap-2 *:grow">
          {unpicked.map(({ _id, name }) => (
            <Button
              key={_id}
              icon={Plus}
              className="px-3! font-medium!"
              onClick={() => add({ memberId: _id, name })}
            >
              {name}
            </Button>
          ))}
          <Button icon={Hash} className="px-3! font-medium!" onClick={() => add({})}>
            {t('others.by_number')}
          </Button>
        </div>
      )}
      {read.conflict && (
        <CheckField
          label={t(read.conflict === 'repeat' ? 'recurring.repeat' : 'others.anonymously')}
          value
          problem={t(`others.conflict_${read.conflict}`)}
          onChange={() =>
            onChange(read.conflict === 'repeat' ? { repeat: null } : { anonymous: false })
          }
        />
      )}
      <p className="text-sm text-soft">{t('others.how')}</p>
    </div>
  );
}
