import { useTranslation } from 'react-i18next';
import type { Lookup } from '#common/console/word-records.ts';

export function useTextLookup(): Lookup {
  const { i18n } = useTranslation();
  return (key) => {
    const text: unknown = i18n.getResource(i18n.language, 'translation', key);
    return typeof text === 'string' ? text : undefined;
  };
}
