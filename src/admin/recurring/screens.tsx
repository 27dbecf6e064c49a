export function RecurringScreens(): null {
  return null;
}
