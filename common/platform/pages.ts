// Between the server and the app's renderer, which is built apart and loaded from `dist/pages`.

export const PAGE_PATHS = ['/give', '/give/:reference'];

export interface PageRequest {
  /** Under the installation's public address. */
  url: URL;
  headers: Record<string, string | string[] | undefined>;
  /** Present if a form was posted. */
  fields?: URLSearchParams;
  /** Calls the API as this visitor, so that every limit and check of the API applies. */
  fetch: (url: string, init: RequestInit) => Promise<Response>;
}

export interface PageReply {
  status: number;
  headers: Record<string, string | string[]>;
  html?: string;
}

/** Undefined leaves the request to the app's shell. */
export type AnswerPage = (request: PageRequest) => Promise<PageReply | undefined>;
