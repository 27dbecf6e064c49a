import { z } from 'zod';

/** How the SMS, mail and push services can be set to answer, in the words of the controls page. */
export const MESSAGE_CONTROLS = {
  smsBalance: {
    label: 'The SMS balance',
    choices: {
      units: 'Is in SMS units',
      wallet: 'Is money in the wallet, with no units',
      unreadable: 'Cannot be read',
    },
  },
  smsSender: {
    label: 'The sender id',
    choices: {
      approved: 'Is approved',
      pending: 'Waits for approval: each SMS is taken and held',
      refused: 'Is refused',
    },
  },
  smsCoverage: {
    label: 'SMS reach',
    choices: { everywhere: 'Every country', ghana: 'Only Ghana: other numbers get a 402' },
  },
  mailServer: {
    label: 'The mail server',
    choices: {
      accept: 'Takes mail',
      daily_quota: 'Refuses with 550 5.4.5, a daily quota',
      relay_quota: 'Refuses with 552, a relay quota',
      relay_denied: 'Refuses with 554 5.7.1, relay access denied',
      hang: 'Does not answer',
    },
  },
  pushService: {
    label: 'The push service',
    choices: { accept: 'Takes pushes', bad_token: 'Refuses with 403 BadJwtToken' },
  },
} as const;

type Name = keyof typeof MESSAGE_CONTROLS;
export type MessageControls = { [Each in Name]: keyof (typeof MESSAGE_CONTROLS)[Each]['choices'] };

export const CALM_MESSAGE_CONTROLS: MessageControls = {
  smsBalance: 'units',
  smsSender: 'approved',
  smsCoverage: 'everywhere',
  mailServer: 'accept',
  pushService: 'accept',
};

function oneOf<Choice extends string>(control: {
  choices: Record<Choice, string>;
}): z.ZodType<Choice> {
  return z.enum(Object.keys(control.choices) as Choice[]);
}

export const messageControls = z
  .object({
    smsBalance: oneOf(MESSAGE_CONTROLS.smsBalance),
    smsSender: oneOf(MESSAGE_CONTROLS.smsSender),
    smsCoverage: oneOf(MESSAGE_CONTROLS.smsCoverage),
    mailServer: oneOf(MESSAGE_CONTROLS.mailServer),
    pushService: oneOf(MESSAGE_CONTROLS.pushService),
  })
  .partial();
