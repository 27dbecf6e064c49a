import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { loadMoreTexts } from '#src/lib/i18n.ts';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import { Folded } from '../give/folded.tsx';
import { amountsByPerson } from './describe-others.ts';
import { othersAt } from './others-draft.ts';
import type { OthersFieldsProps } from './others-fields.tsx';

type Fields = { Component: ComponentType<OthersFieldsProps> } | 'unavailable';

/** Not `lazy`, since a failure to load these must not take the rest of the form away. */
function useFields(wanted: boolean): Fields | undefined {
  const [fields, setFields] = useState<Fields>();
  useEffect(() => {
    if (!wanted) return;
    Promise.all([import('./others-fields.tsx'), loadMoreTexts()]).then(
      ([{ OthersFields }]) => setFields({ Component: OthersFields }),
      () => setFields('unavailable'),
    );
  }, [wanted]);
  return fields;
}

/** The give form's part for other people. It needs the app, and its fields load when it is opened. */
export function OthersSection(props: OthersFieldsProps): ReactElement | null {
  const { church, draft, read } = props;
  const { t } = useTranslation();
  const prerendered = usePrerendered();
  const [toggled, setToggled] = useState<boolean>();
  const hasPeople = read.others.length > 0;
  const open = toggled ?? (hasPeople || othersAt(draft.lastForOthers?.others, church).length > 0);
  const fields = useFields(open || hasPeople);
  if (prerendered) return null;
  return (
    <Folded
      title={t('give.others')}
      summary={hasPeople ? amountsByPerson(t, read.others, church.currency) : t('give.others_hint')}
      open={open}
      onToggle={setToggled}
    >
      {fields === 'unavailable' && <p className="text-soft">{t('give.others_unavailable')}</p>}
      {fields === undefined && <div className="h-12 animate-pulse rounded-2xl bg-well" />}
      {typeof fields === 'object' && <fields.Component {...props} />}
    </Folded>
  );
}
