import { jsxDEV as create } from 'react/jsx-dev-runtime';
import { withWholeDates } from './whole-dates.ts';

export { Fragment } from 'react/jsx-dev-runtime';

export const jsxDEV: typeof create = (type, props, ...rest) =>
  create(type, withWholeDates(type, props as object), ...rest);
