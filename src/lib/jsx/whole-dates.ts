import { createElement, type ElementType, type ReactNode } from 'react';

const DATE = /\b(\d{2,4}-\d\d-\d{2,4})\b/u;
/** It makes no box, so the text around it is laid out as before, in a flex row too. */
const className = 'contents whitespace-nowrap';

function wrapDates(node: ReactNode): ReactNode {
  if (Array.isArray(node)) return (node as ReactNode[]).map(wrapDates);
  if (typeof node !== 'string' || !DATE.test(node)) return node;
  return node
    .split(DATE)
    .map((part, key) => (key % 2 ? createElement('span', { key, className }, part) : part));
}

/**
 * Keeps each date in an element's text on one line. No style stops a break at a hyphen, and any
 * other hyphen would be copied and searched as a different character. So the build passes every
 * element through here, which also reaches dates inside translated sentences.
 */
export function withWholeDates(type: ElementType, props: { children?: ReactNode }): object {
  // These hold nothing but text.
  return typeof type !== 'string' || /^(?:option|title|text|tspan)/u.test(type)
    ? props
    : { ...props, children: wrapDates(props.children) };
}
