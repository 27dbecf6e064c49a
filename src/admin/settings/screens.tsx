export function SettingsScreens(): null {
  return null;
}
