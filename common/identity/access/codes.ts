import { URN } from './permissions.ts';

export const FULL_ADMIN = 'full_admin';

/** Neither can spell `all` or `manage`, which CASL reads as wildcards, or the `read` of an area. */
export const RESOURCE_CODE = /^[A-Z][A-Za-z]{1,39}$/u;
export const ACTION_CODE = /^Can[A-Z][A-Za-z]{1,36}$/u;

export function urnOf(resource: string, id: string): string {
  return `urn:offertory:${resource}:${id}`;
}

export function splitUrn(urn: string): [resource: string, id: string] {
  const [, resource = '', id = ''] = URN.exec(urn) ?? [];
  return [resource, id.toLowerCase()];
}

export function grantsOfRule({
  resource,
  actions,
}: {
  resource: string;
  actions: string[];
}): string[] {
  return actions.map((action) => `${splitUrn(resource)[0]}:${action}`);
}
