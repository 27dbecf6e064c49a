export function AuditScreens(): null {
  return null;
}
