import { Globe } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { LANGUAGES } from '#common/platform/languages.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { OWN_NAMES, useChooseLanguage } from './language-picker.tsx';

/** A small menu of links to `path` in each language, so that it works with no script too. */
export function LanguageSwitch({ path }: { path: string }): ReactElement {
  const { t } = useTranslation();
  const choose = useChooseLanguage();
  return (
    <details className="relative -mr-2 shrink-0">
      <summary className="flex min-h-12 list-none items-center gap-1 rounded-xl px-2 text-sm font-semibold text-soft [&::-webkit-details-marker]:hidden">
        <Globe className="size-5" />
        <span className="sr-only">{`${t('settings.language')}: `}</span>
        {currentLanguage().toUpperCase()}
      </summary>
      <div className="card absolute right-2 z-30 flex w-44 flex-col border-edge! p-1">
        {LANGUAGES.map((language) => (
          <a
            key={language}
            href={`${path}&lang=${language}`}
            lang={language}
            hrefLang={language}
            aria-current={language === currentLanguage()}
            className="flex min-h-12 items-center rounded-xl px-3 hover:bg-well aria-[current=true]:font-bold aria-[current=true]:text-accent"
            onClick={(event) => {
              event.preventDefault();
              event.currentTarget.closest('details')?.removeAttribute('open');
              choose(language);
            }}
          >
            {OWN_NAMES[language]}
          </a>
        ))}
      </div>
    </details>
  );
}
