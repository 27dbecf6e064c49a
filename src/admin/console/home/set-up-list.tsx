import { Circle, CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { SetUpStep } from '#common/console/api/admin-home.ts';
import { Badge } from '#src/components/badge.tsx';
import { Row, Rows } from '#src/components/rows.tsx';

const STEPS: [SetUpStep, path: string][] = [
  ['name', '/admin/settings'],
  ['messages', '/admin/settings/providers'],
  ['two_steps', '/security/mfa'],
  ['second_admin', '/admin/admins'],
  ['church', '/admin/church-map'],
  ['gift', '/give'],
];

/** Open until the first gift has come, and gone once every step is done. */
export function SetUpList({ done }: { done: Record<SetUpStep, boolean> }): ReactElement | null {
  const { t } = useTranslation();
  const count = STEPS.filter(([step]) => done[step]).length;
  if (count === STEPS.length) return null;
  return (
    <details open={!done.gift}>
      <summary className="cursor-pointer py-2 font-semibold">
        {t('console.set_up', { done: count, total: STEPS.length })}
      </summary>
      <Rows>
        {STEPS.map(([step, path]) => (
          <Row
            key={step}
            icon={done[step] ? CircleCheck : Circle}
            label={t(`console.step.${step}`)}
            detail={!done[step] && t(`console.step_text.${step}`)}
            {...(done[step]
              ? { end: <Badge status="completed" label={t('console.done')} /> }
              : { to: path })}
          />
        ))}
      </Rows>
    </details>
  );
}
