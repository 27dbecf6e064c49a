export function TransactionsScreens(): null {
  return null;
}
