export function MessagesScreens(): null {
  return null;
}
