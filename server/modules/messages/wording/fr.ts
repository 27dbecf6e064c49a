import access from '#locales/fr/access.admin.json' with { type: 'json' };
import approval from '#locales/fr/approval.admin.json' with { type: 'json' };
import books from '#locales/fr/books.admin.json' with { type: 'json' };
import church from '#locales/fr/church.staff.json' with { type: 'json' };
import adminConsole from '#locales/fr/console.admin.json' with { type: 'json' };
import counts from '#locales/fr/counts.staff.json' with { type: 'json' };
import returns from '#locales/fr/returns.staff.json' with { type: 'json' };
import roll from '#locales/fr/roll.staff.json' with { type: 'json' };
import ussd from '#locales/fr/ussd.server.json' with { type: 'json' };
import documents from '#locales/fr/documents.server.json' with { type: 'json' };
import events from '#locales/fr/events.more.json' with { type: 'json' };
import importer from '#locales/fr/importer.staff.json' with { type: 'json' };
import messages from '#locales/fr/messages.server.json' with { type: 'json' };
import notices from '#locales/fr/notices.more.json' with { type: 'json' };
import outreach from '#locales/fr/outreach.admin.json' with { type: 'json' };
import people from '#locales/fr/people.admin.json' with { type: 'json' };
import planning from '#locales/fr/planning.admin.json' with { type: 'json' };
import records from '#locales/fr/records.admin.json' with { type: 'json' };
import setup from '#locales/fr/setup.admin.json' with { type: 'json' };
import staff from '#locales/fr/staff.staff.json' with { type: 'json' };
import tree from '#locales/fr/tree.admin.json' with { type: 'json' };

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
