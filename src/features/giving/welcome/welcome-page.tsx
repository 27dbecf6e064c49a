import { CloudOff, HandHeart, ReceiptText, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Page } from '#src/components/page.tsx';
import { InstallCard } from '#src/features/platform/install/install-card.tsx';
import { LanguagePicker } from '#src/features/platform/settings/language-picker.tsx';
import { OpenGifts } from '../gifts/open-gifts.tsx';

const PROMISES = [
  [CloudOff, 'shell.welcome.offline'],
  [ShieldCheck, 'shell.welcome.once'],
  [ReceiptText, 'shell.welcome.receipt'],
] as const;

export default function WelcomePage(): ReactElement {
  const { t } = useTranslation();
  const title = t('shell.first_paint.title');
  return (
    <Page title={title} heading="own">
      <OpenGifts />
      <Hero as="h1" icon={HandHeart} tone="good" title={title} text={t('shell.first_paint.text')} />
      <ul className="card flex flex-col gap-3 p-4 text-sm">
        {PROMISES.map(([Icon, text]) => (
          <li key={text} className="flex items-center gap-3">
            <Icon className="size-5 shrink-0 text-accent" />
            {t(text)}
          </li>
        ))}
      </ul>
      <ButtonLink to="/give" look="main">
        {t('shell.welcome.start')}
      </ButtonLink>
      <ButtonLink to="/auth/login">{t('shell.sign_in')}</ButtonLink>
      <LanguagePicker />
      <InstallCard />
    </Page>
  );
}
