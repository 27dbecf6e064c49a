import { describe, expect, test } from 'vitest';
import { amountsOf, briefly, statementOf } from '#server/testing/money-files.ts';

const problemsOf = async (content, setting?) =>
  briefly((await statementOf(content, setting)).problems);

describe('CAMT.053', () => {
  const money = (amount) =>
    `<Amt Ccy="EUR">${Math.abs(amount).toFixed(2)}</Amt><CdtDbtInd>${amount < 0 ? 'DBIT' : 'CRDT'}</CdtDbtInd>`;
  const balance = (code, amount) =>
    `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp>${money(amount)}<Dt><Dt>2026-06-30</Dt></Dt></Bal>`;
  const payment = (amount, name) =>
    `<TxDtls>${money(amount)}<RltdPties><Dbtr><Pty><Nm>${name}</Nm></Pty></Dbtr><DbtrAcct><Id><IBAN>AT000001</IBAN></Id></DbtrAcct><Cdtr><Pty><Nm>Gemeinde</Nm></Pty></Cdtr></RltdPties><RmtInf><Ustrd>Orgel &amp;</Ustrd><Ustrd>Chor</Ustrd></RmtInf></TxDtls>`;
  const entry = (amount, payments = '', more = '<Sts><Cd>BOOK</Cd></Sts>') =>
    `<Ntry>${money(amount)}${more}<BookgDt><DtTm>2026-06-30T23:30:00-02:00</DtTm></BookgDt><NtryDtls>${payments}</NtryDtls></Ntry>`;
  const statement = (opening, closing, entries, iban = 'AT000099') =>
    `<Stmt><Acct><Id><IBAN>${iban}</IBAN></Id></Acct>${balance('PRCD', opening)}${balance('CLBD', closing)}${entries.join('')}</Stmt>`;
  const document = (...statements) =>
    `<?xml version="1.0"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt>${statements.join('')}</BkToCstmrStmt></Document>`;
  const BATCH = entry(60, payment(45, 'Jörg Ahlers') + payment(15, 'Ute Behnke'));

  test('gives a line for each payer of a batch, and leaves out what is pending', async () => {
    const xml = document(
      statement(-10, 50, [BATCH, entry(99, '', '<Sts>PDNG</Sts>')]),
      statement(50, 35, [entry(-15, payment(-15, 'Ute Behnke'), '<RvslInd>true</RvslInd>')]),
    );
    const read = await statementOf(xml);
    expect(read).toMatchObject({
      ready: true,
      account: 'AT000099',
      currency: 'EUR',
      opening_minor: -1000,
      closing_minor: 3500,
      skipped: [{ row: 2, reason: 'pending' }],
      lines: [
        {
          row: 1,
          day: '2026-06-30',
          amount_minor: 4500,
          counterparty_name: 'Jörg Ahlers',
          counterparty_number: 'AT000001',
          reference: 'Orgel & Chor',
        },
        { row: 1, amount_minor: 1500, counterparty_name: 'Ute Behnke' },
        { row: 3, amount_minor: -1500, counterparty_name: 'Ute Behnke', is_reversal: true },
      ],
    });
    const prefixed = xml.replace(/<(\/?)(?=\w)/g, '<$1c:').replace('xmlns', 'xmlns:c');
    expect(await statementOf(Buffer.from(`\uFEFF${prefixed}`, 'utf16le'))).toEqual(read);
  });

  test('of several accounts gives the one that is named', async () => {
    const xml = document(statement(0, 5, [entry(5)]), statement(0, 7, [entry(7)], 'AT000088'));
    expect(await problemsOf(xml)).toEqual(['0 other_account AT000099']);
    expect(await problemsOf(xml, { account: 'AT000077' })).toEqual(['0 other_account AT000077']);
    expect(await statementOf(xml, { account: 'at00 0088' })).toMatchObject({
      ready: true,
      in_minor: 700,
    });
  });

  const GOOD = document(statement(0, 60, [BATCH]));
  test.for([
    ['balances that do not follow', document(statement(0, 61, [BATCH])), '1 balance_differs 60.00'],
    [
      'a missing day',
      document(statement(0, 5, [entry(5)]), statement(9, 10, [entry(1)])),
      '2 balance_differs 5.00',
    ],
    ['a batch that is not its payments', GOOD.replace('45.00', '44.00'), '1 total_differs 59.00'],
    [
      'two currencies',
      document(statement(0, 6, [entry(5), entry(1).replace('EUR', 'CHF')])),
      '2 other_currency EUR',
    ],
    ['a file that is cut short', GOOD.slice(0, -30), '0 damaged_file'],
    [
      'entities',
      GOOD.replace('\n', '<!DOCTYPE d [<!ENTITY a "b"><!ENTITY c "&a;&a;">]>'),
      '0 damaged_file',
    ],
    ['deep nesting', `${'<a>'.repeat(1000)}${'</a>'.repeat(1000)}`, '0 damaged_file'],
    ['a tag without end', `<a ${'"'.repeat(600_000)}`, '0 damaged_file'],
    ['another kind of XML', '<html><body>Sign in</body></html>', '0 no_statement'],
  ])('refuses %s', async ([, xml, wanted]) => expect(await problemsOf(xml)).toEqual([wanted]));
});

describe('OFX', () => {
  const SGML = `OFXHEADER:100\nDATA:OFXSGML\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>CAD
<BANKACCTFROM><ACCTID>77120</BANKACCTFROM><BANKTRANLIST>
<STMTTRN><TRNTYPE>CHECK<DTPOSTED>20260630233000[-7:MST]<TRNAMT>-80,25<FITID>2<CHECKNUM>41<NAME>Pike & Sons <3<MEMO>
</STMTTRN>
<STMTTRN><TRNTYPE>DEP<DTPOSTED>20260604<TRNAMT>+125.000<FITID>1<NAME>Lena Voss</STMTTRN>
</BANKTRANLIST><LEDGERBAL><BALAMT>310.00<DTASOF>20260702</LEDGERBAL></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>`;

  test('is read alike as SGML and as XML, with the day at the bank', async () => {
    const read = await statementOf(SGML);
    expect(read).toMatchObject({
      ready: true,
      account: '77120',
      currency: 'CAD',
      opening_minor: null,
      closing_minor: 31000,
      closing_on: '2026-07-02',
      lines: [
        { day: '2026-06-04', amount_minor: 12500, transaction_id: '1' },
        {
          day: '2026-06-30',
          amount_minor: -8025,
          counterparty_name: 'Pike & Sons <3',
          reference: '41',
        },
      ],
    });
    const xml = SGML.replace(/^[^<]*/, '<?xml version="1.0"?><?OFX OFXHEADER="200"?>')
      .replace('& Sons <3<MEMO>', '&amp; Sons &lt;3<MEMO/>')
      .replace(/<(\w+)>([^<\n]+)/g, '<$1>$2</$1>')
      .replace('Lena Voss', '<![CDATA[Lena Voss]]>');
    expect(await statementOf(xml)).toEqual(read);
  });

  test('keeps apart two months’ payments that a bank numbers alike', async () => {
    const [june, may] = [
      await statementOf(SGML),
      await statementOf(SGML.replace('20260604', '20260504')),
    ];
    expect(amountsOf(may)).toEqual(amountsOf(june));
    expect(may.lines.map(({ key }, at) => key === june.lines[at].key)).toEqual([false, true]);
  });

  test.for([
    ['a file that is cut short', SGML.slice(0, SGML.indexOf('</BANKTRANLIST>')), '0 damaged_file'],
    ['a debit with no minus', SGML.replace('>DEP<', '>DEBIT<'), '2 both_directions'],
    ['a correction', SGML.replace('<FITID>1', '<FITID>1<CORRECTFITID>9'), '2 corrects_earlier'],
    [
      'a line in another currency',
      SGML.replace('Voss', 'Voss<CURRENCY><CURSYM>USD</CURRENCY>'),
      '2 other_currency CAD',
    ],
  ])('refuses %s', async ([, ofx, wanted]) => expect(await problemsOf(ofx)).toEqual([wanted]));
});
