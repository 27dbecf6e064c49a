import { Eraser, Moon, Sun } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Page } from '#src/components/page.tsx';
import { forgetDetails } from '#src/features/giving/give/gift-draft.ts';
import { InstallCard } from '#src/features/platform/install/install-card.tsx';
import { LanguagePicker } from '#src/features/platform/settings/language-picker.tsx';
import { showToast } from '#src/lib/feedback.ts';
import { chooseSkin, skin, SKINS } from '#src/lib/skin.ts';
import { useSignal } from '#src/lib/use-signal.ts';

const SKIN_ICONS = { light: Sun, dark: Moon };

export default function SettingsPage(): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  return (
    <Page title={t('settings.title')}>
      <LanguagePicker />
      <ChoiceField
        legend={t('settings.skin')}
        value={useSignal(skin)}
        columns={2}
        choices={SKINS.map((value) => ({
          value,
          label: t(`settings.skins.${value}`),
          icon: SKIN_ICONS[value],
        }))}
        onChange={chooseSkin}
      />
      <InstallCard />
      <section className="card flex flex-col gap-3 p-4">
        <div>
          <h2 className="font-semibold">{t('settings.details.title')}</h2>
          <p className="text-sm text-soft">{t('settings.details.text')}</p>
        </div>
        <Button
          icon={Eraser}
          onClick={() => {
            forgetDetails();
            dispatch(showToast(t('settings.details.forgotten')));
          }}
        >
          {t('settings.details.forget')}
        </Button>
      </section>
    </Page>
  );
}
