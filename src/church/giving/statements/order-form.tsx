import { LockKeyhole, Printer } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import {
  previewStatements,
  startStatements,
  type StatementPreview,
} from '#common/giving/api/statements.ts';
import { PERSONAL_REASONS } from '#common/members/households.ts';
import {
  STATEMENT_DELIVERIES,
  STATEMENT_UNITS,
  type StatementDelivery,
  type StatementUnit,
} from '#common/members/roll.ts';
import type { CallInput } from '#common/platform/api/call.ts';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { useRollSummary } from '#src/church/members/roll-queries.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { newId } from '#src/lib/new-id.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { choicesOf, namedChoices } from '#src/staff/choices.ts';
import { formatCount, languageName } from '#src/staff/format.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useStatementPeriod } from './statement-period.tsx';

type Terms = CallInput<typeof previewStatements>['query'];

interface Chosen {
  by: StatementUnit;
  delivery: StatementDelivery;
  group_id: string;
  language: Language;
  include_empty: boolean;
  itemised: boolean;
  two_sided: boolean;
}

function Preview(preview: StatementPreview): ReactElement {
  const { t } = useTranslation();
  const {
    statement_count: all,
    mail_count: mailed,
    sms_count: texted,
    personal_counts: personal,
  } = preview;
  const { joint_count: joint, unconfirmed_count: unconfirmed, no_fact_count: noFact } = preview;
  const reasons = PERSONAL_REASONS.flatMap((reason): Fact[] =>
    personal[reason] ? [[t(`statements.personal.${reason}`), formatCount(personal[reason])]] : [],
  );
  return (
    <>
      <Facts
        rows={[
          [t('home.church.menu.statements'), formatCount(all)],
          [t('statements.by_email'), formatCount(mailed)],
          [t('statements.by_sms'), texted > 0 && formatCount(texted)],
          [t('statements.to_print'), formatCount(all - mailed - texted)],
          [t('statements.total'), formatMoney(preview.total_minor, preview.currency)],
        ]}
      />
      {(joint > 0 || reasons.length > 0) && (
        <Facts rows={[[t('statements.joint'), formatCount(joint)], ...reasons]} />
      )}
      <div className="flex flex-col gap-2">
        {unconfirmed > 0 && (
          <Notice tone="neutral" icon={LockKeyhole}>
            {t('statements.unconfirmed', { total: formatCount(unconfirmed) })}
          </Notice>
        )}
        {noFact > 0 && (
          <Notice tone="waiting" icon={Printer}>
            {t('statements.no_fact', { total: formatCount(noFact) })}
          </Notice>
        )}
      </div>
    </>
  );
}

/** What the run would be, before anything is sent to anyone. */
function RunPreview({ terms }: { terms: Terms }): ReactElement {
  const query = useStaffQuery({ call: previewStatements, query: terms });
  return (
    <div aria-live="polite" className="min-h-34">
      <Loaded query={query}>{(preview) => <Preview {...preview} />}</Loaded>
    </div>
  );
}

export function OrderForm(): ReactElement {
  const { t } = useTranslation();
  const { at, pathTo } = useChurch();
  const navigate = useNavigate();
  const [id, setId] = useState(newId);
  const { range, fields } = useStatementPeriod();
  const groups = useRollSummary().data?.groups ?? [];
  const termsOf = ({ by, delivery, include_empty, group_id: group }: Chosen): Terms | undefined =>
    range && { ...at, ...range, by, delivery, include_empty, group_id: group || undefined };
  const { values, field, frame } = useForm<Chosen>(
    {
      by: 'household',
      delivery: 'print',
      group_id: '',
      language: currentLanguage(),
      include_empty: false,
      itemised: true,
      two_sided: false,
    },
    {
      async send(chosen) {
        const terms = termsOf(chosen);
        if (!terms) return { kind: 'refused', code: 'end_before_start' };
        const failure = await runMutation(
          { call: startStatements, body: { ...chosen, ...terms, _id: id } },
          (run) => navigate(pathTo(`/statements/${run._id}`)),
        );
        // The earlier order's answer was lost. Once that is said, these choices make a new one.
        if (failure?.code === 'statement_run_conflict') setId(newId());
        return failure;
      },
    },
  );
  const terms = termsOf(values);
  const mailing = values.delivery !== 'print';
  return (
    <div className="max-w-4xl">
      <Panel title={t('statements.new')}>
        <Form {...frame} action={t(mailing ? 'statements.make_and_send' : 'statements.make')}>
          <div className="grid gap-x-8 gap-y-4 md:grid-cols-2">
            <div className="flex min-w-0 flex-col gap-4">
              {fields}
              <ChoiceField
                {...field('by')}
                legend={t('statements.one_for')}
                columns={2}
                choices={choicesOf(STATEMENT_UNITS, (value) => t(`statements.by.${value}`))}
              />
              <p className="text-sm text-soft">{t(`statements.by_text.${values.by}`)}</p>
              <ChoiceField
                {...field('delivery')}
                legend={t('statements.how')}
                choices={choicesOf(STATEMENT_DELIVERIES, (value) =>
                  t(`statements.delivery.${value}`),
                )}
              />
              <p className="text-sm text-soft">
                {t(`statements.delivery_text.${values.delivery}`)}
              </p>
            </div>
            <div className="flex min-w-0 flex-col gap-2">
              <div className="grid grid-cols-2 items-end gap-2">
                <SelectField
                  {...field('group_id')}
                  label={t('roll.group')}
                  choices={[{ value: '', label: t('history.any') }, ...namedChoices(groups)]}
                />
                <SelectField
                  {...field('language')}
                  label={t('statements.language')}
                  choices={choicesOf(LANGUAGES, languageName)}
                />
              </div>
              <div>
                <CheckField {...field('itemised')} label={t('statements.itemised')} />
                <CheckField {...field('include_empty')} label={t('statements.include_empty')} />
                <CheckField {...field('two_sided')} label={t('statements.two_sided')} />
              </div>
              {terms && <RunPreview terms={terms} />}
            </div>
          </div>
        </Form>
      </Panel>
    </div>
  );
}
