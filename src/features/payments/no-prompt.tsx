import { Info, Phone } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { APPROVAL_MENUS, NETWORK_NAMES, type Network } from '#common/platform/phone.ts';
import { buttonClass } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';

/** A prompt often fails to appear, and then waits in the wallet's own menu. */
export function NoPrompt({ network }: { network: Network | undefined }): ReactElement {
  const { t } = useTranslation();
  if (!network) {
    return (
      <Notice tone="neutral" icon={Info}>
        {`${t('gift.no_prompt.title')} ${t('gift.no_prompt.any_network')} ${t('gift.no_prompt.can_close')}`}
      </Notice>
    );
  }
  const { code, keys } = APPROVAL_MENUS[network];
  const [first, second] = keys;
  return (
    <div className="flex flex-col gap-2 rounded-2xl bg-well p-3 text-sm">
      <p>
        <strong>{t('gift.no_prompt.title')}</strong>{' '}
        {t('gift.no_prompt.keys', { network: NETWORK_NAMES[network], code, first, second })}{' '}
        {t('gift.no_prompt.can_close')}
      </p>
      <a href={`tel:${encodeURIComponent(code)}`} className={`${buttonClass('plain')} text-base`}>
        <Phone className="size-5 shrink-0" />
        {t('gift.no_prompt.dial', { code })}
      </a>
    </div>
  );
}
