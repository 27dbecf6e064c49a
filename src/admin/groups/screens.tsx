export function GroupsScreens(): null {
  return null;
}
