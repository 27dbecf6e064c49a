import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Hero } from './hero.tsx';
import { Page } from './page.tsx';

type HeroPageProps = ComponentProps<typeof Hero> & { children: ReactNode };

/** A page that opens with one large message, which is also its title. */
export function HeroPage({ children, ...hero }: HeroPageProps): ReactElement {
  return (
    <Page title={hero.title} heading="own">
      <Hero as="h1" {...hero} />
      {children}
    </Page>
  );
}
