import { combineSlices, configureStore } from '@reduxjs/toolkit';
import { api } from '#src/lib/api.ts';
import { feedback } from '#src/lib/feedback.ts';
import { currentOwner, session } from '#src/offline/session.ts';

export const store = configureStore({
  reducer: combineSlices(api, feedback),
  middleware: (defaults) => defaults().concat(api.middleware),
});

// Nothing that one person fetched may be shown to the next.
let owner = currentOwner();
session.subscribe(() => {
  if (owner !== currentOwner()) store.dispatch(api.util.resetApiState());
  owner = currentOwner();
});
