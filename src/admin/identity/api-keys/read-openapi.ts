import { scopeOfCall, type KeyScope } from '#common/identity/access/api-keys.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { foldName } from '#common/platform/fold-name.ts';

interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

interface Content {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: { name: string; required?: boolean; description?: string; schema?: Schema }[];
  requestBody?: Content;
  responses?: Record<string, Content>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
}

export interface DocumentedCall extends Operation {
  method: string;
  path: string;
  tag: string;
  /** The scope with which an API key may make it. */
  scope?: KeyScope;
}

export interface DocumentedField {
  name: string;
  type: string;
  required: boolean;
  description?: string;
}

export function callsOf({ paths }: OpenApi): DocumentedCall[] {
  return Object.entries(paths).flatMap(([url, operations]) =>
    Object.entries(operations).map(([verb, operation]) => {
      const [method, path] = [verb.toUpperCase(), url.slice(API_BASE.length + 1)];
      const scope = scopeOfCall(method, path.replace(/\{(\w+)\}/gu, ':$1'));
      return { ...operation, method, path, scope, tag: operation.tags?.[0] ?? '' };
    }),
  );
}

export function matchesCall(
  { method, path, tag, summary = '' }: DocumentedCall,
  q: string,
): boolean {
  const text = foldName(`${method} ${path} ${tag} ${summary}`);
  return foldName(q)
    .split(' ')
    .every((word) => text.includes(word));
}

function typeOf(schema: Schema): string {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map(typeOf))].join(' | ');
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `array of ${typeOf(schema.items)}`;
  return schema.format ?? [schema.type ?? 'any'].flat().join(' | ');
}

/** A schema's fields, nested ones by their path, such as `data[].church.name`. */
export function fieldsOf(schema: Schema | undefined, prefix = ''): DocumentedField[] {
  if (!schema) return [];
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices)
    return [
      ...new Map(
        choices.flatMap((each) => fieldsOf(each, prefix)).map((field) => [field.name, field]),
      ).values(),
    ];
  if (schema.items) return fieldsOf(schema.items, `${prefix}[]`);
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
    const name = prefix ? `${prefix}.${key}` : key;
    return [
      {
        name,
        type: typeOf(child),
        required: schema.required?.includes(key) ?? false,
        description: child.description,
      },
      ...fieldsOf(child, name),
    ];
  });
}

export function parametersOf({ parameters = [] }: Operation): DocumentedField[] {
  return parameters.map(({ name, required = false, description, schema = {} }) => ({
    name,
    required,
    description,
    type: typeOf(schema),
  }));
}

export function jsonOf(part: Content | undefined): Schema | undefined {
  return part?.content?.['application/json']?.schema;
}
