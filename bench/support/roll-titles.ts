export const ROLL_TITLES = [
  'Member number',
  'Name',
  'Phone',
  'Email',
  'Sex',
  'Birth date',
  'Household',
  'Groups',
];
