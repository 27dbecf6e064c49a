export const API_BASE = '/api/v2';

/** Set on every answer of the API, so that a device can tell it from a proxy's or a portal's. */
export const API_HEADER = 'offertory-api';

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 500;

/** On an export: how many rows it will have. */
export const ROWS_HEADER = 'offertory-rows';

/** Set on every answer. The server's log has the same id. */
export const REQUEST_ID_HEADER = 'x-request-id';
