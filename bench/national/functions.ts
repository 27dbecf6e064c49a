import type { Size } from './size.ts';

// SQL functions that make every id, name and choice from a row's number, so that each run builds the same data.

const GIVEN = `Kwame Ama Kofi Akosua Yaw Abena Kwesi Efua Kojo Adwoa Kwabena Afia Kwaku Yaa Esi Ebo Grace Samuel
  Comfort Emmanuel Mercy Daniel Esther Isaac Gifty Joseph Lydia Peter Ruth Paul Naomi Stephen Martha Michael
  Patience Richard Joyce Francis Janet Eric Selasi Edem Dzifa Elikem Naa Nii Dede Fuseini Alima Conceição`;
const COMMON_FAMILIES = `Mensah Owusu Boateng Asante Ɔsɛe Appiah Tetteh Agbeko Adjei Ofori Amoah Darko Quaye
  Addo Frimpong Sarpong Gyasi Nartey Lamptey Müller`;
const STARTS = 'A Bo Da Do Fo Gya Ko Ku La Ma Na Nya O Sa Se Ta To We Ya Ze';
const MIDDLES = 'ba de fi ga ko le mo ne ri su';
const ENDS = 'ah ku man nor pong tey si wa yi dzi';
const TOWNS = `Accra Kumasi Tamale Takoradi Tema Ho Koforidua Sunyani Bolgatanga Wa Techiman Obuasi Kasoa Winneba
  Nkawkaw Hohoe Yendi Tarkwa Berekum Keta Madina Ashaiman Suhum Axim Ejisu Bawku Salaga Kpando Oda Swedru`;
const SAINTS = 'Bethel Calvary Zion Shiloh Peniel Ebenezer Salem Canaan Hebron Carmel Gilgal Horeb';

const words = (text: string): string[] => text.split(/\s+/u);
const FAMILIES = [
  ...words(COMMON_FAMILIES),
  ...words(STARTS).flatMap((start) =>
    words(MIDDLES).flatMap((middle) => words(ENDS).map((end) => start + middle + end)),
  ),
];

/** The first of a list comes up most: the commonest family name is that of one member in 45. */
function pick(list: string[], salt: number): string {
  return `('{${list.join(',')}}'::text[])[1 + floor(${list.length} * bench.chance(n, ${salt}) ^ 2)]`;
}

const KINDS = `hq area district assembly member guest account entry plan gift device posting refund reversal
  settlement payout count made received signed_in message visit return remittance sent taken
  dispute open_refund owed settled flag failed_payout deposit banking household wallet statement_run statement
  group session method church_run run_item import broadcast recipient ticket reply notice content key error
  center block room event booking attendee scan event_message download`;

function define(signature: string, returns: string, body: string): string {
  return `create function bench.${signature} returns ${returns} language sql immutable as $$ select ${body} $$`;
}

export function functionsFor(
  { areas, districts, assemblies, members }: Size,
  start: string,
): string[] {
  const began = `'${start} 00:00Z'::timestamptz`;
  return [
    'create schema bench',
    define(
      'chance(n bigint, salt int)',
      'float8',
      '(hashint8extended(n, salt) & 1048575)::float8 / 1048576',
    ),
    // In order of time, like the server's own.
    ...words(KINDS).map((kind, index) =>
      define(
        `${kind}_id(n bigint, at timestamptz = ${began})`,
        'uuid',
        `(lpad(to_hex((date_part('epoch', at - 'epoch'::timestamptz) * 1000)::bigint), 12, '0')
          || '7${index.toString(16).padStart(3, '0')}8' || lpad(to_hex(n), 15, '0'))::uuid`,
      ),
    ),
    define('noon(day date)', 'timestamptz', `timezone('UTC', day + time '12:00')`),
    define('name(n bigint)', 'text', `${pick(words(GIVEN), 1)} || ' ' || ${pick(FAMILIES, 2)}`),
    define('town(n bigint)', 'text', pick(words(TOWNS), 3)),
    define('saint(n bigint)', 'text', pick(words(SAINTS), 4)),
    define('phone(n bigint)', 'text', `'+23324' || lpad((n * 7919 % 10000000)::text, 7, '0')`),
    define('reference(n bigint)', 'text', `upper(left(md5(n::text), 20))`),
    // Of each hundred assemblies the first is the largest, with about 800 members, and the last has 115.
    define(
      'assembly_of(member bigint)',
      'int',
      `(member * ${assemblies} / ${members} / 100 * 100
        + floor(100 * (member * ${assemblies} % (${members}::bigint * 100) / (${members} * 100.0)::float8) ^ 1.5))::int % ${assemblies}`,
    ),
    define('district_of(assembly int)', 'uuid', `bench.district_id(assembly % ${districts})`),
    define('area_of(assembly int)', 'uuid', `bench.area_id(assembly % ${districts} % ${areas})`),
  ];
}

/** The four columns of a place, for the assembly with this number. */
export const PLACE_COLUMNS = 'church_id, district_id, area_id, hq_id';
export const PLACE =
  'bench.assembly_id(assembly), bench.district_of(assembly), bench.area_of(assembly), bench.hq_id(0)';
