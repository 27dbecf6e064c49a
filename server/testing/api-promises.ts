import { isPublic } from '#server/platform/http/public-calls.ts';

/** The alternatives that a schema allows. */
const branchesOf = (schema) => (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ?? [schema];
const typesOf = (branches) => branches.flatMap(({ type = 'any' }) => type);
/** Undefined if it is not limited to a list. */
function choicesOf(branches) {
  const lists = branches
    .filter(({ type }) => type !== 'null')
    .map((branch) => branch.enum ?? ('const' in branch ? [branch.const] : undefined));
  return lists.includes(undefined) ? undefined : lists.flat();
}
const fieldIn = (objects, name) => objects.flatMap(({ properties }) => properties[name] ?? []);
const namesIn = (objects) => new Set(objects.flatMap(({ properties }) => Object.keys(properties)));
const requires = (objects, name) => objects.every(({ required }) => required?.includes(name));

/**
 * What an old client would trip on. What it sends must all be taken still, and nothing more be
 * needed. What it reads must all be there still, and of no other type.
 */
function compare(at, olds, news, sent) {
  const [before, now] = [olds.flatMap(branchesOf), news.flatMap(branchesOf)];
  if (now.length === 0) return [`${at} is gone`];
  const [narrow, wide] = (sent ? [before, now] : [now, before]).map(typesOf);
  const fits = (type) =>
    wide.includes(type) || wide.includes('any') || (type === 'integer' && wide.includes('number'));
  const problems = narrow.every(fits) ? [] : [`${at} has another type`];
  const choices = sent && choicesOf(now);
  if (choices && !choicesOf(before)?.every((choice) => choices.includes(choice)))
    problems.push(`${at} takes fewer values`);

  const [items, newItems] = [before, now].map((each) => each.flatMap((one) => one.items ?? []));
  if (items.length > 0) problems.push(...compare(`${at}[]`, items, newItems, sent));
  const [objects, newObjects] = [before, now].map((each) => each.filter((one) => one.properties));
  if (objects.length === 0) return problems;
  for (const name of namesIn(objects)) {
    const field = `${at}.${String(name)}`;
    problems.push(...compare(field, fieldIn(objects, name), fieldIn(newObjects, name), sent));
    if (
      !sent &&
      namesIn(newObjects).has(name) &&
      requires(objects, name) &&
      !requires(newObjects, name)
    )
      problems.push(`${field} may be left out`);
  }
  for (const name of sent ? namesIn(newObjects) : [])
    if (requires(newObjects, name) && !requires(objects, name))
      problems.push(`${at}.${String(name)} is now needed`);
  return problems;
}

function partsOf({ parameters = [], requestBody, responses }) {
  const schemasIn = (part) => Object.values(part?.content ?? {}).map(({ schema = {} }) => schema);
  const query = parameters.filter((each) => each.in === 'query');
  const properties = Object.fromEntries(query.map(({ name, schema }) => [name, schema]));
  const required = query.filter((each) => each.required).map(({ name }) => name);
  return {
    query: [{ type: 'object', properties, required }],
    body: schemasIn(requestBody),
    answer: schemasIn(responses[200]),
  };
}

/** Each public route and field of an earlier OpenAPI file that a later one no longer honours. */
export function brokenPromises(earlier, later) {
  const operationsOf = ({ paths }) =>
    new Map(
      Object.entries(paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => [
          `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, '{}')}`,
          { ...operation, path: path.replace('/api/v2/', '').replace(/\{(\w+)\}/g, ':$1') },
        ]),
      ),
    );
  const served = operationsOf(later);
  return [...operationsOf(earlier)].flatMap(([route, operation]) => {
    // The file of 0.1.0 has no marks.
    if (!(operation['x-public'] ?? isPublic({ path: operation.path }))) return [];
    if (!served.has(route)) return `${route} is gone`;
    const now = partsOf(served.get(route));
    return Object.entries(partsOf(operation)).flatMap(([part, schemas]) =>
      schemas.length > 0 ? compare(`${route} ${part}`, schemas, now[part], part !== 'answer') : [],
    );
  });
}
