import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '#src/components/page.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { BrowseTree } from './browse-tree.tsx';
import { SearchResults } from './search-results.tsx';

export default function FindChurchPage(): ReactElement {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  return (
    <Page title={t('churches.title')}>
      <TextField
        type="search"
        label={t('churches.search')}
        value={typed}
        onChange={setTyped}
        maxLength={100}
        autoComplete="off"
        enterKeyHint="search"
      />
      {typed.trim() === '' ? <BrowseTree /> : <SearchResults typed={typed.trim()} />}
    </Page>
  );
}
