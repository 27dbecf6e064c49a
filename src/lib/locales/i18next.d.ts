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
        errors: typeof errors;
        gift: typeof gift;
        give: typeof give;
        settings: typeof settings;
        shell: typeof shell;
      };
    };
  }
}
