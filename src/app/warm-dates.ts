// Runs in a worker. The first date that a browser formats loads its calendars and zones, for all of the
// page's threads. On the page's own, that would hold up a slow phone's first screen for a fifth of a second.
new Intl.DateTimeFormat('en-US', { timeZone: 'UTC' }).format();
self.close();
