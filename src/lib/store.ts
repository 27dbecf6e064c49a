import { combineSlices, configureStore } from '@reduxjs/toolkit';
import { currentOwner, session } from '#src/offline/current-session.ts';
import { api } from './api.ts';
import { feedback } from './feedback.ts';

export const reducer = combineSlices(api, feedback);

export const store = configureStore({
  reducer,
  middleware: (defaults) => defaults().concat(api.middleware),
  // A mutation's action holds its body, which may be a password.
  devTools: import.meta.env.DEV,
});

// Nothing that one person fetched may be shown to the next.
let owner = currentOwner();
session.subscribe(() => {
  if (owner !== currentOwner()) store.dispatch(api.util.resetApiState());
  owner = currentOwner();
});
