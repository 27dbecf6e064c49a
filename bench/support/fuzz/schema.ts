import { API_BASE } from '#common/platform/api/wire.ts';

/** The part of JSON Schema that the OpenAPI file uses. */
export interface Schema {
  type?: string | string[];
  format?: string;
  pattern?: string;
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

export interface Operation {
  method: string;
  /** Under the API's base, with `{name}` for each parameter. */
  path: string;
  /** An object with `path`, `query` and, if it takes one, `body`. */
  input: Schema;
  /** The field that takes files, if it also takes a form. */
  fileField?: string;
  needsToken: boolean;
}

export interface Input {
  path: Record<string, unknown>;
  query: Record<string, unknown>;
  body?: unknown;
}

interface Described {
  description?: string;
  security?: unknown[];
  parameters?: { in: string; name: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

export interface OpenApi {
  paths: Record<string, Record<string, Described>>;
}

const text: Schema = { type: 'string' };
/** A webhook's body is signed, and so has no schema in the file. */
const WEBHOOK: Schema = {
  type: 'object',
  required: ['event', 'data'],
  properties: {
    event: { enum: ['charge.success', 'refund.processed', 'charge.dispute.create'] },
    data: {
      type: 'object',
      required: ['id', 'reference', 'transaction_reference'],
      properties: { id: { type: 'integer' }, reference: text, transaction_reference: text },
    },
  },
};

export const WEBHOOK_PATH = 'webhooks/paystack';

export function typeOf({ type }: Schema): string | undefined {
  return [type].flat()[0];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function operationsOf({ paths }: OpenApi): Operation[] {
  return Object.entries(paths).flatMap(([url, methods]) =>
    Object.entries(methods).map(([method, described]) => {
      const { parameters = [], requestBody, description = '', security = [] } = described;
      const path = url.slice(API_BASE.length + 1);
      const placed = (place: string): Schema => {
        const own = parameters.filter((each) => each.in === place);
        return {
          type: 'object',
          properties: Object.fromEntries(own.map(({ name, schema }) => [name, schema])),
          required: own.filter(({ required }) => required).map(({ name }) => name),
        };
      };
      const body =
        path === WEBHOOK_PATH ? WEBHOOK : requestBody?.content['application/json']?.schema;
      const properties = { path: placed('path'), query: placed('query'), ...(body && { body }) };
      return {
        method: method.toUpperCase(),
        path,
        input: { type: 'object', properties, required: Object.keys(properties) },
        fileField: /multipart\/form-data, with up to \d+ in `(\w+)`/u.exec(description)?.[1],
        needsToken: security.length > 0,
      };
    }),
  );
}
