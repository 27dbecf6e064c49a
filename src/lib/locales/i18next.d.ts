import type records from '#locales/en/records.admin.json';
import type counts from '#locales/en/counts.staff.json';
import type countsErrors from '#locales/en/errors.counts.staff.json';
import type returns from '#locales/en/returns.staff.json';
import type returnsErrors from '#locales/en/errors.returns.staff.json';
import type roll from '#locales/en/roll.staff.json';
import type rollErrors from '#locales/en/errors.roll.staff.json';
import type households from '#locales/en/households.staff.json';
import type joint from '#locales/en/joint.more.json';
import type unlock from '#locales/en/unlock.more.json';
import type statements from '#locales/en/statements.staff.json';
import type people from '#locales/en/people.admin.json';
import type access from '#locales/en/access.admin.json';
import type tree from '#locales/en/tree.admin.json';
import type books from '#locales/en/books.admin.json';
import type setup from '#locales/en/setup.admin.json';
import type outreach from '#locales/en/outreach.admin.json';
import type importer from '#locales/en/importer.staff.json';
import type events from '#locales/en/events.more.json';
import type planning from '#locales/en/planning.admin.json';
import type content from '#locales/en/content.more.json';
import type dial from '#locales/en/dial.more.json';
import type accessErrors from '#locales/en/errors.access.admin.json';
import type treeErrors from '#locales/en/errors.tree.admin.json';
import type booksErrors from '#locales/en/errors.books.admin.json';
import type outreachErrors from '#locales/en/errors.outreach.admin.json';
import type adminErrors from '#locales/en/errors.admin.json';
import type adminConsole from '#locales/en/console.admin.json';
import type account from '#locales/en/account.more.json';
import type auth from '#locales/en/auth.more.json';
import type moreErrors from '#locales/en/errors.more.json';
import type mfa from '#locales/en/mfa.more.json';
import type history from '#locales/en/history.more.json';
import type recurring from '#locales/en/recurring.more.json';
import type methods from '#locales/en/methods.more.json';
import type channels from '#locales/en/channels.more.json';
import type staff from '#locales/en/staff.staff.json';
import type church from '#locales/en/church.staff.json';
import type onboarding from '#locales/en/onboarding.staff.json';
import type approval from '#locales/en/approval.admin.json';
import type home from '#locales/en/home.more.json';
import type notices from '#locales/en/notices.more.json';
import type draft from '#locales/en/draft.more.json';
import type support from '#locales/en/support.more.json';
import type churches from '#locales/en/churches.json';
import type errors from '#locales/en/errors.json';
import type gift from '#locales/en/gift.json';
import type give from '#locales/en/give.json';
import type settings from '#locales/en/settings.json';
import type shell from '#locales/en/shell.json';

// Makes a key that English lacks a type error.
declare module 'i18next' {
  interface CustomTypeOptions {
    resources: {
      translation: {
        churches: typeof churches;
        errors: typeof errors &
          typeof moreErrors &
          typeof accessErrors &
          typeof treeErrors &
          typeof booksErrors &
          typeof outreachErrors &
          typeof countsErrors &
          typeof returnsErrors &
          typeof rollErrors &
          typeof adminErrors;
        console: typeof adminConsole;
        records: typeof records;
        counts: typeof counts;
        returns: typeof returns;
        roll: typeof roll;
        households: typeof households;
        joint: typeof joint;
        unlock: typeof unlock;
        statements: typeof statements;
        people: typeof people;
        access: typeof access;
        tree: typeof tree;
        books: typeof books;
        setup: typeof setup;
        outreach: typeof outreach;
        importer: typeof importer;
        content: typeof content;
        dial: typeof dial;
        events: typeof events;
        planning: typeof planning;

        account: typeof account;
        auth: typeof auth;
        mfa: typeof mfa;
        approval: typeof approval;
        onboarding: typeof onboarding;
        church: typeof church;
        staff: typeof staff;
        channels: typeof channels;
        methods: typeof methods;
        recurring: typeof recurring;
        history: typeof history;
        notices: typeof notices;
        home: typeof home;
        draft: typeof draft;
        support: typeof support;
        gift: typeof gift;
        give: typeof give;
        settings: typeof settings;
        shell: typeof shell;
      };
    };
  }
}
