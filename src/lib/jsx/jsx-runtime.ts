import { jsx as create } from 'react/jsx-runtime';
import { withWholeDates } from './whole-dates.ts';

export { Fragment } from 'react/jsx-runtime';

export const jsx: typeof create = (type, props, key) =>
  create(type, withWholeDates(type, props as object), key);

// In a build, React's own two are one function as well.
export { jsx as jsxs };
