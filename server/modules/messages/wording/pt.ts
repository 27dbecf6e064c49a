import access from '#locales/pt/access.admin.json' with { type: 'json' };
import approval from '#locales/pt/approval.admin.json' with { type: 'json' };
import books from '#locales/pt/books.admin.json' with { type: 'json' };
import church from '#locales/pt/church.staff.json' with { type: 'json' };
import adminConsole from '#locales/pt/console.admin.json' with { type: 'json' };
import counts from '#locales/pt/counts.staff.json' with { type: 'json' };
import returns from '#locales/pt/returns.staff.json' with { type: 'json' };
import roll from '#locales/pt/roll.staff.json' with { type: 'json' };
import ussd from '#locales/pt/ussd.server.json' with { type: 'json' };
import documents from '#locales/pt/documents.server.json' with { type: 'json' };
import events from '#locales/pt/events.more.json' with { type: 'json' };
import importer from '#locales/pt/importer.staff.json' with { type: 'json' };
import messages from '#locales/pt/messages.server.json' with { type: 'json' };
import notices from '#locales/pt/notices.more.json' with { type: 'json' };
import outreach from '#locales/pt/outreach.admin.json' with { type: 'json' };
import people from '#locales/pt/people.admin.json' with { type: 'json' };
import planning from '#locales/pt/planning.admin.json' with { type: 'json' };
import records from '#locales/pt/records.admin.json' with { type: 'json' };
import setup from '#locales/pt/setup.admin.json' with { type: 'json' };
import staff from '#locales/pt/staff.staff.json' with { type: 'json' };
import tree from '#locales/pt/tree.admin.json' with { type: 'json' };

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
