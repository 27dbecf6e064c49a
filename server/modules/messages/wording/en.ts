import access from '#locales/en/access.admin.json' with { type: 'json' };
import approval from '#locales/en/approval.admin.json' with { type: 'json' };
import books from '#locales/en/books.admin.json' with { type: 'json' };
import church from '#locales/en/church.staff.json' with { type: 'json' };
import adminConsole from '#locales/en/console.admin.json' with { type: 'json' };
import counts from '#locales/en/counts.staff.json' with { type: 'json' };
import returns from '#locales/en/returns.staff.json' with { type: 'json' };
import roll from '#locales/en/roll.staff.json' with { type: 'json' };
import ussd from '#locales/en/ussd.server.json' with { type: 'json' };
import documents from '#locales/en/documents.server.json' with { type: 'json' };
import events from '#locales/en/events.more.json' with { type: 'json' };
import importer from '#locales/en/importer.staff.json' with { type: 'json' };
import messages from '#locales/en/messages.server.json' with { type: 'json' };
import notices from '#locales/en/notices.more.json' with { type: 'json' };
import outreach from '#locales/en/outreach.admin.json' with { type: 'json' };
import people from '#locales/en/people.admin.json' with { type: 'json' };
import planning from '#locales/en/planning.admin.json' with { type: 'json' };
import records from '#locales/en/records.admin.json' with { type: 'json' };
import setup from '#locales/en/setup.admin.json' with { type: 'json' };
import staff from '#locales/en/staff.staff.json' with { type: 'json' };
import tree from '#locales/en/tree.admin.json' with { type: 'json' };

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
