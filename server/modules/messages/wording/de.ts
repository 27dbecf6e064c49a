import access from '#locales/de/access.admin.json' with { type: 'json' };
import approval from '#locales/de/approval.admin.json' with { type: 'json' };
import books from '#locales/de/books.admin.json' with { type: 'json' };
import church from '#locales/de/church.staff.json' with { type: 'json' };
import adminConsole from '#locales/de/console.admin.json' with { type: 'json' };
import counts from '#locales/de/counts.staff.json' with { type: 'json' };
import returns from '#locales/de/returns.staff.json' with { type: 'json' };
import roll from '#locales/de/roll.staff.json' with { type: 'json' };
import ussd from '#locales/de/ussd.server.json' with { type: 'json' };
import documents from '#locales/de/documents.server.json' with { type: 'json' };
import events from '#locales/de/events.more.json' with { type: 'json' };
import importer from '#locales/de/importer.staff.json' with { type: 'json' };
import messages from '#locales/de/messages.server.json' with { type: 'json' };
import notices from '#locales/de/notices.more.json' with { type: 'json' };
import outreach from '#locales/de/outreach.admin.json' with { type: 'json' };
import people from '#locales/de/people.admin.json' with { type: 'json' };
import planning from '#locales/de/planning.admin.json' with { type: 'json' };
import records from '#locales/de/records.admin.json' with { type: 'json' };
import setup from '#locales/de/setup.admin.json' with { type: 'json' };
import staff from '#locales/de/staff.staff.json' with { type: 'json' };
import tree from '#locales/de/tree.admin.json' with { type: 'json' };

export default {
  access,
  approval,
  books,
  church,
  console: adminConsole,
  counts,
  documents,
  events,
  importer,
  messages,
  notices,
  outreach,
  people,
  planning,
  records,
  returns,
  roll,
  setup,
  staff,
  tree,
  ussd,
};
