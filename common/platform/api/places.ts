import { z } from 'zod';
import { CHURCH_LEVELS } from '#common/churches/church-levels.ts';
import { defineCall } from './call.ts';
import { currency, id, listQuery, pageOf } from './fields.ts';
import { MAX_PAGE_SIZE } from './wire.ts';

const country = z.object({
  _id: z.string().describe('The ISO 3166-1 alpha-2 code'),
  name: z.string().describe('In the language of the Accept-Language header'),
  calling_code: z.string(),
});
export type Country = z.output<typeof country>;

const region = z.object({ _id: id, name: z.string(), country: z.string() });
export type Region = z.output<typeof region>;

export const listCountries = defineCall({
  method: 'GET',
  path: 'countries',
  access: 'anyone',
  tag: 'Places',
  summary: 'Countries, by name. They all fit on one page unless `limit` says otherwise',
  query: listQuery.extend({ limit: listQuery.shape.limit.unwrap().default(MAX_PAGE_SIZE) }),
  response: pageOf(country),
});

export const listRegions = defineCall({
  method: 'GET',
  path: 'regions',
  access: 'anyone',
  tag: 'Places',
  summary: 'Regions, by name',
  query: listQuery,
  response: pageOf(region),
});

export const getGeoData = defineCall({
  method: 'GET',
  path: 'geo-data',
  access: 'anyone',
  tag: 'Places',
  summary: 'Every fixed list that an address form needs, in one answer',
  response: z.object({
    countries: z.array(country),
    regions: z.array(region),
    levels: z.array(z.enum(CHURCH_LEVELS)),
    currencies: z.array(currency),
    time_zones: z.array(z.string()),
  }),
});
