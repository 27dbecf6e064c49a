import { Client } from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import { PreparedStatementClient } from './remembering-client.ts';

async function connected(Kind) {
  const client = new Kind(`${inject('postgresUrl')}/postgres`);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query('create temporary table kept (id int primary key, note text)');
  return client;
}

const fussy = {
  getTypeParser: () => (text) => {
    if (text === 'bad') throw new RangeError('Unreadable');
    return text;
  },
};
const mixed = `select $1::int as n, $2::text as t, $3::boolean as b, '{"a":[1]}'::jsonb as j from generate_series(1, $1)`;
const STATEMENTS = [
  {
    text: mixed,
    runs: [
      [2, 'ɛ', true],
      [3, null, false],
      [0, '', null],
      ['two', '', true],
      [1, '', true],
    ],
  },
  {
    text: mixed,
    rowMode: 'array',
    runs: [
      [1, 'a', true],
      [2, "'", false],
    ],
  },
  { text: 'select $1::int[] as list', runs: [[[1]], [[2, 3]], ['{4}']] },
  {
    text: 'insert into kept values ($1, $2)',
    runs: [
      [1, 'a'],
      [2, 'b'],
      [2, 'c'],
      [3, null],
    ],
  },
  { text: 'delete from kept where id < $1 returning id', runs: [[0], [3], [3]] },
  { text: 'select $1::text as t', types: fussy, runs: [['fine'], ['bad'], ['fine again']] },
];

async function answersOf(client) {
  const answers = [];
  for (const [index, { runs, ...config }] of STATEMENTS.entries())
    for (const values of runs)
      answers.push(
        await client.query({ ...config, name: `s${index}` }, values).then(
          ({ rows, rowCount }) => ({ rows, rowCount }),
          ({ code, message }) => ({ code, message }),
        ),
      );
  return answers;
}

test("a statement that is run again gives the driver's own rows, counts and errors", async () => {
  const expected = await answersOf(await connected(Client));
  expect(expected.filter(({ message }) => message)).toHaveLength(3);
  expect(await answersOf(await connected(PreparedStatementClient))).toEqual(expected);
});

test('columns that have changed are refused, and not misread', async () => {
  const client = await connected(PreparedStatementClient);
  const read = () => client.query({ name: 'all', text: 'select * from kept' }, []);
  await read();
  await client.query('alter table kept alter note type int using 0');
  await expect(read()).rejects.toThrow('must not change result type');
});
