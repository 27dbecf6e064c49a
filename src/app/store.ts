import { combineSlices, configureStore } from '@reduxjs/toolkit';
import { api } from '#src/lib/api.ts';
import { feedback } from '#src/lib/feedback.ts';

export const store = configureStore({
  reducer: combineSlices(api, feedback),
  middleware: (defaults) => defaults().concat(api.middleware),
});
