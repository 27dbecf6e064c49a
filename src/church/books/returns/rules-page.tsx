import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listShareRules, type RuleBook, type ShownRule } from '#common/books/api/share-rules.ts';
import { formatPercent, SHARE_LEVELS, type Shares } from '#common/books/returns/shares.ts';
import { nameIn } from '#common/platform/languages.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { ButtonLink } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { DataTable, type Column } from '#src/staff/data-table.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { monthName } from './return-labels.tsx';
import { Actions, DemoRulesNote, NoRules, Section } from './returns-frame.tsx';

type ShareRow = Shares & { name: string };

export function useRuleBook(): QueryState<RuleBook> {
  return useStaffQuery({ call: listShareRules, query: useChurch().at });
}

function RuleCard({ rule, book }: { rule: ShownRule; book: RuleBook }): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  const from = monthName(rule.from_month);
  const title =
    rule.to_month === null
      ? t('returns.from_on', { from })
      : t('returns.from_to', { from, to: monthName(rule.to_month) });
  const rows = book.offering_types.flatMap(({ _id, names }) => {
    const shares = rule.type_shares.find((each) => each.offering_type_id === _id);
    return shares ? { ...shares, name: nameIn(names, currentLanguage()) } : [];
  });
  return (
    <div className="max-w-3xl">
      <Section title={title}>
        <DataTable<ShareRow>
          label={title}
          rows={[...rows, { ...rule.default_shares, name: t('returns.default_shares') }]}
          columns={[
            { title: t('returns.offering_type'), card: 'title', cell: (row) => row.name },
            ...SHARE_LEVELS.map((level): Column<ShareRow> => ({
              title: t(`returns.figure.${level}`),
              figure: true,
              cell: (row) => formatPercent(row[`${level}_basis_points`]),
            })),
          ]}
        />
        <Facts
          rows={[
            [t('returns.fee_basis'), t(`returns.fee_bases.${rule.fee_basis}`)],
            [t('returns.closing'), t(`returns.closings.${rule.closing}`)],
            [t('returns.note'), rule.note],
          ]}
        />
        {book.can_edit && (
          <Actions>
            <ButtonLink to={pathTo(`/returns/rules/${rule._id}`)}>
              {t('returns.edit_rule')}
            </ButtonLink>
          </Actions>
        )}
      </Section>
    </div>
  );
}

export function RulesPage(): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  return (
    <Loaded query={useRuleBook()}>
      {(book) => (
        <>
          <Actions>
            {book.can_edit ? (
              <ButtonLink to={pathTo('/returns/rules/new')} icon={Plus}>
                {t('returns.new_rule')}
              </ButtonLink>
            ) : (
              <p className="text-soft">
                {t('returns.set_by', { church: book.headquarters?.name })}
              </p>
            )}
          </Actions>
          {book.data.length === 0 ? <NoRules /> : <DemoRulesNote />}
          {book.data.map((rule) => (
            <RuleCard key={rule._id} rule={rule} book={book} />
          ))}
        </>
      )}
    </Loaded>
  );
}
