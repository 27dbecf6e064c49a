import * as calls from '#common/console/api/content.ts';
import {
  CONTENT_KINDS,
  CONTENT_PATHS,
  isPost,
  POST_KINDS,
  type ContentKind,
} from '#common/messaging/outreach.ts';
import type { Language } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, listRoute, route, type Route } from '#server/platform/http/route.ts';
import { readOne, type Listing } from '#server/platform/lists/listing.ts';
import type { Caller, SignedInCaller } from '#server/platform/principal.ts';
import { getUpload } from '#server/platform/uploads/upload-store.ts';
import { contentListing, publishedListing } from './read-content.ts';
import {
  addItem,
  changePicture,
  editItem,
  moveItem,
  removeItem,
  setPublished,
  type Target,
} from './write-content.ts';

async function found<Row>(finding: Promise<Row | undefined>): Promise<Row> {
  const row = await finding;
  if (!row) throw new ApiError('not_found');
  return row;
}

function managingRoutes(ctx: LocalContext, kind: ContentKind): Route[] {
  const { db } = ctx;
  const it = ({ params, caller }: { params: { id: string }; caller: SignedInCaller }): Target => ({
    kind,
    id: params.id,
    caller,
  });
  const routes = [
    listRoute(db, calls.listContent, ({ query, caller }) =>
      contentListing(db, caller.principal, kind, query),
    ),
    route(calls.getContent, ({ params, caller }) =>
      found(readOne(db, contentListing(db, caller.principal, kind), params.id)),
    ),
    route(calls.addContent, ({ body, caller }) =>
      addItem(ctx, { kind, id: body._id ?? ctx.ids.uuid(), caller }, body.texts),
    ),
    route(calls.editContent, (request) => editItem(ctx, it(request), request.body)),
    route(calls.removeContent, (request) => removeItem(ctx, it(request))),
    route(calls.publishContent, (request) => setPublished(ctx, it(request), true)),
    route(calls.unpublishContent, (request) => setPublished(ctx, it(request), false)),
    route(calls.moveContent, (request) => moveItem(ctx, it(request), request.body.direction)),
  ];
  if (isPost(kind))
    routes.push(
      route(calls.setPicture, (request) =>
        changePicture(ctx, it(request), request.files[0], request.body.version),
      ),
    );
  return routes.map((each) =>
    aliasRoute(each, each.call.path.replace(CONTENT_PATHS.news, CONTENT_PATHS[kind])),
  );
}

export function contentRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const published = (
    kinds: readonly ContentKind[],
    { query, caller }: { query: { language?: Language }; caller: Caller },
  ): Listing<calls.PublishedContent> =>
    publishedListing(db, kinds, query.language ?? caller.language);
  return [
    listRoute(db, calls.listPosts, (request) => {
      const { kind } = request.query;
      return published(kind ? [kind] : POST_KINDS, request);
    }),
    route(calls.getPost, (request) =>
      found(readOne(db, published(POST_KINDS, request), request.params.id)),
    ),
    route(calls.getPicture, ({ params }) => getUpload(db, 'picture', params.id)),
    listRoute(db, calls.listFaqs, (request) => published(['faq'], request)),
    listRoute(db, calls.listTestimonials, (request) => published(['testimonial'], request)),
    ...CONTENT_KINDS.flatMap((kind) => managingRoutes(ctx, kind)),
  ];
}
