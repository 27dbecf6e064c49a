import { randomUUID } from 'node:crypto';
import { ok, outcome } from './test-accounts.ts';
import { ROLL } from './test-roll.ts';

/**
 * Things that people do to a roll, each with what it should mean for gifts. The model is kept from
 * what was asked and whether it was accepted, and never from whom the product says that it credits.
 */
export function playRoll({ app, office, roll }, accounts, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  let serial = 1000;
  const next = () => (serial += 1);
  const model = {
    /** The record that each merged record joined. */
    joined: new Map(),
    /** The record that each login was linked to. */
    links: new Map(),
    /** By id: the record that it was given for, the login that made it, and whether that paid for someone else. */
    gifts: new Map(),
    /** By the id of an entry at BETHEL: the logins whose link went there with a transfer. */
    abroad: new Map(),
    leadsTo: (id) => (model.joined.has(id) ? model.leadsTo(model.joined.get(id)) : id),
  };
  const [phones, signed, imports, freedNumbers] = [[], [], [], []];

  const entries = () => roll.grace.list(`${ROLL}?limit=100&q=Player&sort=number`);
  const anyEntry = async (which = (each) => !each.transferred_to) =>
    pick((await entries()).filter(which));
  const loginOf = ({ _id }) => [...model.links].find(([, id]) => model.leadsTo(id) === _id)?.[0];
  const accepted = async (answering) => {
    const { status, body } = await answering;
    if (status >= 500) throw new Error(body.message);
    return status === 200;
  };
  const number = () => (random() < 0.5 && freedNumbers.pop()) || String(next());
  async function give(more, record, login?) {
    const anonymous = random() < 0.2;
    const { _id } = await roll.tithe(next(), {
      wallet: `055123${next()}`,
      login,
      anonymous,
      ...more,
    });
    model.gifts.set(_id, { record: anonymous ? undefined : record, login, anonymous });
    return true;
  }

  const moves = {
    add: () =>
      accepted(roll.grace.post(ROLL, { name: `Player ${next()}`, member_number: number() })),
    async rename() {
      const entry = await anyEntry();
      const changes = { name: `Player ${next()}`, member_number: number() };
      const done = entry && (await accepted(roll.grace.put(`${ROLL}/${entry._id}`, changes)));
      if (done) freedNumbers.push(entry.member_number);
      return done;
    },
    async link() {
      const [account, entry] = [pick(accounts), await anyEntry()];
      const done = entry && (await accepted(roll.link(account, entry)));
      if (done) model.links.set(account.login, entry._id);
      return done;
    },
    async unlink() {
      const entry = await anyEntry((each) => each.has_account);
      return entry && (await accepted(roll.unlink(entry))) && model.links.delete(loginOf(entry));
    },
    async merge() {
      const [kept, other] = [await anyEntry(), await anyEntry()];
      const done = kept && (await accepted(roll.merge(kept, other)));
      if (done) model.joined.set(other._id, kept._id);
      return done;
    },
    async unmerge() {
      const _id = pick([...model.joined.keys()]);
      return (
        _id &&
        (await accepted(roll.unmerge({ _id: model.leadsTo(_id) }, { _id }))) &&
        model.joined.delete(_id)
      );
    },
    async transfer() {
      const entry = await anyEntry();
      if (!entry) return false;
      await ok(
        roll.grace.post(`${ROLL}/${entry._id}/transfer`, { to_church_id: office.ids.BETHEL }),
      );
      const there = (await roll.find(entry.name, 'bethel')).find(
        (each) => each.status === 'active',
      );
      if (!there) return true;
      model.abroad.set(there._id, [...(model.abroad.get(there._id) ?? []), loginOf(entry)]);
      const { _id } = await roll.tithe(next(), {
        wallet: `055123${next()}`,
        church_id: office.ids.BETHEL,
      });
      await ok(office.as('bethel').put(`${ROLL}/${there._id}/gifts/${_id}`));
      model.gifts.set(_id, { record: there._id });
      return true;
    },
    async takeBack() {
      const entry = await anyEntry((each) => each.transferred_to);
      return entry && accepted(roll.grace.send('DELETE', `${ROLL}/${entry._id}/transfer`));
    },
    async import() {
      const [known, doubted] = [await anyEntry(), await anyEntry()];
      const rows = [`${next()},Player ${next()},`];
      if (known) rows.push(`${known.member_number},${known.name},055123${next()}`);
      if (doubted && doubted._id !== known._id)
        rows.push(`${doubted.member_number},Player ${next()},`);
      let upload = await ok(roll.upload(['Member number,Name,Phone', ...rows].join('\n')));
      const people = upload.preview.person_questions.map(({ row, candidates }) => ({
        row,
        same_as: random() < 0.5 ? candidates[0]._id : null,
      }));
      upload = await roll.answer(upload, { people });
      return upload.status === 'ready' && imports.push(await roll.finish(upload));
    },
    undoImport: () =>
      imports.length > 0 &&
      accepted(roll.undo(imports.splice(Math.floor(random() * imports.length), 1)[0])),
    async takePhoneOffline() {
      const { members } = await roll.grace.read('church/counts/kit');
      return phones.push(members.filter(({ name }) => name.startsWith('Player')));
    },
    async signCount() {
      const members = pick(phones);
      if (!members?.length) return false;
      const lines = [pick(members), pick(members)].map(({ _id, name, number: member_number }) => ({
        kind: 'envelope',
        offering_type_id: app.typeId('Tithe'),
        amount_minor: 100,
        person_id: _id,
        name,
        member_number: member_number ?? undefined,
      }));
      const at = `church/counts/${randomUUID()}`;
      const sheet = { day: '2027-01-03', cash: [{ value_minor: 100, pieces: 2 }], lines };
      const { version } = await ok(roll.grace.put(at, { ...sheet, signed: true }));
      return signed.push({ at, version, lines });
    },
    async confirmCount() {
      const count = signed.shift();
      if (!count) return false;
      const { lines } = await ok(
        office
          .as('counter')
          .post(`${count.at}/confirm`, { version: count.version, twin_reason: 'Another service' }),
      );
      const onRoll = (await entries()).map(({ _id }) => _id);
      for (const [index, { person_id: id }] of count.lines.entries())
        model.gifts.set(lines[index].gift_id, {
          record: onRoll.includes(model.leadsTo(id)) ? id : undefined,
        });
      return true;
    },
    giveSignedIn() {
      const { login } = pick(accounts);
      return give({}, model.links.get(login), login);
    },
    async giveByNumber() {
      const entry = await anyEntry((each) => each.member_number);
      const record =
        entry && pick([entry, ...(await roll.grace.read(`${ROLL}/${entry._id}`)).merged]);
      return (
        record?.member_number &&
        give({ giver: { member_number: record.member_number } }, record._id)
      );
    },
    /** One payment for some members, each named by id or by number, and perhaps for a number that nobody has. */
    async giveForOthers() {
      const login = random() < 0.6 ? pick(accounts).login : undefined;
      const found = [await anyEntry(Boolean), await anyEntry(Boolean)];
      const named = [...new Map(found.map((each) => [each?._id, each])).values()].flatMap(
        (entry) => {
          if (entry && login && random() < 0.5) return { record: entry._id, member_id: entry._id };
          return entry?.member_number
            ? { record: entry._id, member_number: entry.member_number }
            : [];
        },
      );
      if (named.length === 0 || random() < 0.3) named.push({ member_number: `X${next()}` });
      const tithe = () => app.lines({ Tithe: next() });
      const others = named.map(({ member_id, member_number }) => ({
        member_id,
        member_number,
        lines: tithe(),
      }));
      const lines = random() < 0.3 ? [] : tithe();
      const { _id } = await roll.tithe(0, { wallet: `055123${next()}`, login, lines, others });
      const parts = [
        ...lines.map(() => ({ record: model.links.get(login) })),
        ...named.map(({ record }) => ({ record, forOther: true })),
      ];
      const stored = await app.rows(
        `select id from gifts where shared_payment_id = '${_id}' order by shared_position`,
      );
      for (const [index, part] of parts.entries())
        model.gifts.set(stored[index].id, { ...part, login: index === 0 ? login : undefined });
      return true;
    },
    async attach() {
      const [id, gift] = pick([...model.gifts]) ?? [];
      const entry = await anyEntry();
      if (!gift || !entry || model.leadsTo(gift.record) === entry._id) return false;
      const done = (await outcome(roll.grace.put(`${ROLL}/${entry._id}/gifts/${id}`))) === 'ok';
      if (done && (gift.record || gift.anonymous))
        throw new Error('A gift was taken from its giver');
      if (done) gift.record = entry._id;
      return done;
    },
  };
  return { model, moves, pickMove: () => pick(Object.keys(moves)) };
}
