export function ReportsScreens(): null {
  return null;
}
