import { createSlice, nanoid, type PayloadAction } from '@reduxjs/toolkit';

export interface Toast {
  id: string;
  text: string;
}

interface Feedback {
  toasts: Toast[];
  /** The error dialog. Without a title it has the default one. */
  error: { title?: string; text: string } | null;
}

const initialState: Feedback = { toasts: [], error: null };

export const feedback = createSlice({
  name: 'feedback',
  initialState,
  reducers: {
    showToast: {
      prepare: (text: string) => ({ payload: { id: nanoid(), text } }),
      reducer(state, { payload }: PayloadAction<Toast>) {
        state.toasts.push(payload);
      },
    },
    hideToast(state, { payload }: PayloadAction<string>) {
      state.toasts = state.toasts.filter((toast) => toast.id !== payload);
    },
    showError(state, { payload }: PayloadAction<Feedback['error']>) {
      state.error = payload;
    },
  },
  selectors: { selectToasts: (state) => state.toasts, selectError: (state) => state.error },
});

export const { showToast, hideToast, showError } = feedback.actions;
export const { selectToasts, selectError } = feedback.selectors;
