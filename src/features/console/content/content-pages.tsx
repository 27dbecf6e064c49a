import { ChevronDown, CircleHelp, Newspaper, Quote, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router-dom';
import type { PublishedContent } from '#common/console/api/content.ts';
import { formatDay } from '#common/platform/days.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Pager, usePageNumber } from '#src/components/pager.tsx';
import { Picture } from '#src/components/picture.tsx';
import { RichText } from '#src/components/rich-text.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { usePost, usePublishedContent } from './content-api.ts';

interface ListPageProps {
  path: Parameters<typeof usePublishedContent>[0];
  title: string;
  icon: LucideIcon;
  show: (item: PublishedContent, page: number) => ReactNode;
}

function ListPage({ path, title, icon, show }: ListPageProps): ReactElement {
  const { t } = useTranslation();
  const query = usePublishedContent(path, usePageNumber());
  return (
    <Page title={title}>
      <Loaded query={query}>
        {(page) =>
          page.data.length === 0 ? (
            <Hero icon={icon} title={t('content.empty')} text={t('content.empty_text')} />
          ) : (
            <>
              <ul className="flex flex-col gap-3">
                {page.data.map((item) => (
                  <li key={item._id} lang={item.language} className="card relative overflow-hidden">
                    {show(item, page.page)}
                  </li>
                ))}
              </ul>
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Byline({ post: { kind, published_at } }: { post: PublishedContent }): ReactElement {
  const { t } = useTranslation();
  const day = published_at && formatDay(published_at.slice(0, 10));
  return (
    <p lang={currentLanguage()} className="text-sm text-soft tabular-nums">
      {[t(kind === 'story' ? 'content.story' : 'content.news_item'), day]
        .filter(Boolean)
        .join(' · ')}
    </p>
  );
}

export function NewsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ListPage
      path="blogs"
      title={t('content.news')}
      icon={Newspaper}
      show={(post, page) => (
        <>
          <Picture url={post.picture_url} className="aspect-2/1 object-cover" />
          <div className="flex flex-col gap-1 p-4">
            <Byline post={post} />
            <h2 className="text-lg leading-snug font-bold">
              <Link
                to={`/news/${post._id}${page > 1 ? `?page=${page}` : ''}`}
                className="after:absolute after:inset-0"
              >
                {post.title}
              </Link>
            </h2>
            <p className="line-clamp-2 text-soft">{post.body.replace(/\*\*|^(?:#+|-) /gmu, '')}</p>
          </div>
        </>
      )}
    />
  );
}

export function PostPage(): ReactElement {
  const { t } = useTranslation();
  const { id = '' } = useParams();
  const query = usePost(id, usePageNumber());
  return (
    <Page title={query.data?.title ?? t('content.news')} heading={query.data ? 'own' : 'shown'}>
      <Loaded query={query}>
        {(post) => (
          <article lang={post.language} className="flex flex-col gap-3">
            <Byline post={post} />
            <h1 className="text-2xl font-bold tracking-tight">{post.title}</h1>
            <Picture url={post.picture_url} className="rounded-2xl" />
            <RichText text={post.body} />
          </article>
        )}
      </Loaded>
      <ButtonLink to="/news">{t('content.all_news')}</ButtonLink>
    </Page>
  );
}

export function FaqsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ListPage
      path="faqs"
      title={t('content.faqs')}
      icon={CircleHelp}
      show={({ title, body }) => (
        <details className="group">
          <summary className="flex min-h-14 items-center justify-between gap-3 px-4 py-2.5 font-medium -outline-offset-2">
            {title}
            <ChevronDown className="size-5 shrink-0 text-soft group-open:rotate-180" />
          </summary>
          <div className="px-4 pb-4">
            <RichText text={body} />
          </div>
        </details>
      )}
    />
  );
}

export function TestimonialsPage(): ReactElement {
  const { t } = useTranslation();
  return (
    <ListPage
      path="testimonials"
      title={t('content.testimonials')}
      icon={Quote}
      show={({ title, body }) => (
        <figure className="flex flex-col gap-2 p-4">
          <Quote className="size-5 text-accent" />
          <blockquote>
            <RichText text={body} />
          </blockquote>
          <figcaption className="text-sm font-semibold text-soft">{title}</figcaption>
        </figure>
      )}
    />
  );
}
