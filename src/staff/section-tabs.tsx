import type { ReactElement, ReactNode } from 'react';
import { NavLink } from 'react-router-dom';
import { Page } from '#src/components/page.tsx';

interface SectionTabsProps {
  label: string;
  tabs: ({ to: string; label: string } | false)[];
}

/** The parts of a section, each at its own address. */
export function SectionTabs({ label, tabs }: SectionTabsProps): ReactElement {
  return (
    <nav
      aria-label={label}
      className="flex flex-wrap gap-x-5 border-b border-line max-sm:gap-x-4 max-sm:text-sm"
    >
      {tabs.map(
        (tab) =>
          tab && (
            <NavLink
              key={tab.to}
              to={tab.to}
              end
              className="-mb-px flex min-h-11 items-center border-b-2 border-transparent font-medium text-soft hover:text-ink aria-[current]:border-accent aria-[current]:text-accent"
            >
              {tab.label}
            </NavLink>
          ),
      )}
    </nav>
  );
}

interface TabbedPageProps {
  title: string;
  tabs: SectionTabsProps['tabs'];
  children: ReactNode;
}

/** A section of the console whose screens share a title and a row of tabs. */
export function TabbedPage({ title, tabs, children }: TabbedPageProps): ReactElement {
  return (
    <Page title={title} wide>
      <SectionTabs label={title} tabs={tabs} />
      {children}
    </Page>
  );
}
