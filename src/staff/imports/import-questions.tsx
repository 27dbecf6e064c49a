import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportPreview, ImportValues, PersonQuestion } from '#common/imports/api/imports.ts';
import { IMPORT_COLUMNS } from '#common/imports/imports.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Notice } from '#src/components/notice.tsx';
import { choicesOf } from '#src/staff/choices.ts';
import { formatCount } from '../format.ts';
import { Panel } from '../panel.tsx';
import type { ChoiceChanges } from './import-choices.tsx';
import type { ShowValue } from './import-findings.tsx';

interface QuestionsProps {
  preview: ImportPreview;
  /** Answers that are on their way, which show as given. */
  sending: ChoiceChanges[];
  show: ShowValue;
  onChange: (changes: ChoiceChanges) => void;
}

/** A radio button's value for the answer null. */
const NONE = '';
/** On a phone a field's name stands above its two values. */
const PAIR_ON_PHONE = 'max-sm:grid max-sm:grid-cols-2';
const COMPARED = IMPORT_COLUMNS.filter((column) => column !== 'household_id');

export function WordQuestions({
  preview,
  sending,
  show,
  onChange,
}: QuestionsProps): ReactElement | null {
  const { t } = useTranslation();
  if (preview.word_questions.length === 0) return null;
  const sent = sending.flatMap(({ words = [] }) => words);
  return (
    <Panel title={t('importer.words')}>
      <p className="text-sm text-soft">{t('importer.words_text')}</p>
      {preview.word_questions.map((question) => {
        const { column, word, choices, row_count: rows } = question;
        const answer =
          sent.findLast((each) => each.column === column && each.word === word) ??
          (question.answered ? question : undefined);
        return (
          <div key={`${column} ${word}`} className="max-w-3xl">
            <ChoiceField
              legend={t('importer.word_question', {
                column: t(`importer.column.${column}`),
                word,
                rows: formatCount(rows),
              })}
              value={answer && (answer.value ?? NONE)}
              choices={[
                ...choicesOf(choices, (value) => show(column, value)),
                { value: NONE, label: t('importer.leave_blank') },
              ]}
              onChange={(value) => onChange({ words: [{ column, word, value: value || null }] })}
            />
          </div>
        );
      })}
    </Panel>
  );
}

function Comparison({
  title,
  known,
  given,
  show,
}: {
  title: string;
  known: ImportValues;
  given: ImportValues;
  show: ShowValue;
}): ReactElement {
  const { t } = useTranslation();
  return (
    <table className="w-full table-fixed text-left text-sm wrap-anywhere">
      <thead className="text-xs text-soft">
        <tr className={PAIR_ON_PHONE}>
          <th scope="col" className="w-1/4 max-sm:hidden">
            <span className="sr-only">{t('importer.in_column')}</span>
          </th>
          <th scope="col" className="px-2 py-1">
            {title}
          </th>
          <th scope="col" className="px-2 py-1">
            {t('importer.in_file')}
          </th>
        </tr>
      </thead>
      <tbody className="align-top">
        {COMPARED.filter((column) => known[column] ?? given[column]).map((column) => {
          const [before, after] = [known[column], given[column]];
          return (
            <tr key={column} className={`border-t border-line ${PAIR_ON_PHONE}`}>
              <th
                scope="row"
                className="col-span-2 pt-1 text-xs/5 font-normal text-soft max-sm:px-2"
              >
                {t(`importer.column.${column}`)}
              </th>
              <td className="px-2 py-1">{before && show(column, before)}</td>
              <td
                className={`px-2 py-1 ${before && after && before !== after ? 'bg-warn-wash font-semibold text-warn' : ''}`}
              >
                {after && show(column, after)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function PersonCard({
  question,
  sending,
  show,
  onChange,
}: Omit<QuestionsProps, 'preview'> & { question: PersonQuestion }): ReactElement {
  const { t } = useTranslation();
  const { row, doubt, values, candidates } = question;
  const answer =
    sending.flatMap(({ people = [] }) => people).findLast((each) => each.row === row) ??
    (question.answered ? question : undefined);
  const numbered = (words: string, at: number): string =>
    candidates.length > 1 ? `${words} (${at + 1})` : words;
  return (
    <li className="flex min-w-0 flex-col gap-3 rounded-xl border border-line p-3">
      <div>
        <h3 className="font-semibold wrap-anywhere">
          {t('importer.row_number', { row })}: {values.name}
        </h3>
        <p className="text-sm text-soft">{t(`importer.doubt.${doubt}`)}</p>
      </div>
      {candidates.map((candidate, at) => (
        <Comparison
          key={candidate._id}
          title={numbered(
            candidate.row === null
              ? t('importer.on_roll')
              : t('importer.row_number', { row: candidate.row }),
            at,
          )}
          known={candidate.values}
          given={values}
          show={show}
        />
      ))}
      {candidates.every(({ conflicts }) => conflicts) && (
        <Notice tone="waiting" icon={TriangleAlert}>
          {t('importer.conflicts')}
        </Notice>
      )}
      <div className="mt-auto">
        <ChoiceField
          legend={t('importer.who_is', { row })}
          value={answer && (answer.same_as ?? NONE)}
          choices={[
            ...candidates.map(({ _id }, at) => ({
              value: _id,
              label: numbered(t('importer.same'), at),
            })),
            { value: NONE, label: t('importer.different') },
          ]}
          onChange={(id) => onChange({ people: [{ row, same_as: id || null }] })}
        />
      </div>
    </li>
  );
}

/** Rows that may be someone who is known already, each beside that person. */
export function PersonQuestions({ preview, ...props }: QuestionsProps): ReactElement | null {
  const { t } = useTranslation();
  const [forAll, setForAll] = useState<ChoiceChanges['other_people']>();
  const {
    person_questions: questions,
    person_question_count: total,
    open_person_question_count: open,
  } = preview;
  if (total === 0) return null;
  return (
    <Panel title={t('importer.people')}>
      <p className="text-sm text-soft">
        <output>
          {t('importer.answered', { done: formatCount(total - open), total: formatCount(total) })}
        </output>{' '}
        {t('importer.people_text')}{' '}
        {total > questions.length && open > 0 && t('importer.more_people')}
      </p>
      <ul className="grid gap-3 xl:grid-cols-2">
        {questions.map((question) => (
          <PersonCard key={question.row} question={question} {...props} />
        ))}
      </ul>
      {open > 0 && total > 1 && (
        <div className="flex flex-wrap gap-2 max-sm:flex-col">
          {(['same', 'different'] as const).map((answer) => (
            <Button key={answer} onClick={() => setForAll(answer)}>
              {t(`importer.others.${answer}`)}
            </Button>
          ))}
        </div>
      )}
      {forAll && (
        <Confirm
          title={t(`importer.others.${forAll}`)}
          text={t(`importer.others_text.${forAll}`, { total: formatCount(open) })}
          action={t('importer.answer_all')}
          look="main"
          onConfirm={() => props.onChange({ other_people: forAll })}
          onClose={() => setForAll(undefined)}
        />
      )}
    </Panel>
  );
}
