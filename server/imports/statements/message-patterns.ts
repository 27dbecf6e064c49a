// The wording of the SMS of MTN MoMo, Telecel Cash and M-Pesa, in English.

const FIGURES = String.raw`(?<![\d,])\d(?:[\d,]{0,20}\d)?(?:\.\d{1,9})?(?!,?\d)`;
const MARK = String.raw`(?:[A-Z]{3}|GH[₵¢]|₵)`;
/** The currency comes first in Ghana and Kenya, and last on MTN's other networks. */
const MONEY = String.raw`(?:${MARK}\.? ?${FIGURES}|${FIGURES} ?${MARK}\b)`;

function pattern(source: string, flags = ''): RegExp {
  return new RegExp(source.replaceAll('MONEY', MONEY).replace(/\n */gu, ''), `iu${flags}`);
}

/** One of its groups holds the amount. */
export const MOVEMENT = pattern(
  String.raw`(?:(?:payment|cash ?in|deposit) received (?:for|of)|you(?: have)? received) (?<in>MONEY)
  |(?<inFirst>MONEY) (?:received(?= from)|has been credited)
  |(?:(?:payment|cash ?out) made (?:for|of)|your payment of|(?<=^|[.\]:] )payment for
    |you(?: have)? (?:sent|paid|transferred|withdrawn|bought)|(?<=[AP]M ?)withdraw) (?<out>MONEY)
  |(?<outFirst>MONEY) (?:sent|paid|transferred)(?= to)`,
  'g',
);

/** How Telecel's and M-Pesa's messages begin. */
export const CONFIRMED = /(?:^|\s)((?=[A-Z]*\d)[A-Z\d]{8,20}) [Cc]onfirmed\b/gu;
export const LABELLED_ID = pattern(
  String.raw`(?<!external )\b(?:transaction|trans\.?|txn?) ?id ?:? ?((?=[A-Z.]*\d)[A-Z\d]+(?:\.[A-Z\d]*\d[A-Z\d]*)*)`,
  'g',
);

/** The payer's own words. MTN puts its id after them, so they end at the last one. */
export const REFERENCES = [
  /\bReference ?:(.*)(?=\b(?<!Financial |External )Transaction Id\b)/iu,
  /(?<!transaction )\b(?:Reference|Ref|Message from sender) ?:(.*?)(?=\. |\.?$)/iu,
  /\b(?:Account Number|for account) (.*?)(?=\.? New |\.? on \d|\. |\.?$)/u,
];

export const COUNTERPARTY = pattern(
  String.raw`^ (?:from|to) (?:.*?Transfer From: )?(.*?)
  (?=[. ]{0,3}(?:(?:current|available|your|new) [\w -]{0,20}balance|balance|(?:financial )?trans(?:action)? id
    |on \d|at \d|on \w+ (?:mobile )?money|on your|has been|was |fee\b|$))`,
);
export const BALANCE = pattern(String.raw`(?<!available )balance(?: is| was)? ?:? ?(MONEY)`, 'g');
export const FEES = pattern(
  String.raw`\b(?:fee(?: charged| was| is)?|transaction cost|you were charged|e-?levy(?: charge)?(?: is)?
    |tax(?: charged| was)?) ?[:,]? ?(MONEY|${FIGURES})`,
  'g',
);
export const DAY = /\b(?:on|at|date:?) (\d{4}-\d\d-\d\d|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?)\b/iu;

export const FAILED = /\b(?:failed|unsuccessful|not successful|declined|insufficient)\b/iu;
/** Of a payment that is still to be approved, or is being taken back. */
export const UNSETTLED = /\b(?:pending|revers(?:al|ed))\b/iu;
export const ANY_MONEY = pattern('MONEY');
