import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import type { Call, CallOutput } from '#common/platform/api/call.ts';
import type { Failure } from '#src/offline/exchange.ts';
import type { ApiRequest, RequestOptions } from '#src/offline/request.ts';
import { api, callApi, type Result } from './api.ts';
import { failureText } from './failure-text.ts';
import { showError, showToast } from './feedback.ts';
import { tagsChangedBy } from './invalidation.ts';
import { store } from './store.ts';

interface MutationOptions extends RequestOptions {
  /**
   * In place of invalidating on success alone. `always`: a failure too may mean that the screen is
   * out of date. `never`: nothing is changed, or the screen takes the new record from the answer.
   */
  invalidates?: 'always' | 'never';
}

const { mutate } = api.injectEndpoints({
  endpoints: (build) => ({
    mutate: build.mutation<unknown, { request: ApiRequest<Call>; options?: MutationOptions }>({
      queryFn: ({ request, options }) => callApi(request, options),
      invalidatesTags(_data, error, { request, options }) {
        const changed = options?.invalidates ? options.invalidates === 'always' : !error;
        return changed ? tagsChangedBy(request.call) : [];
      },
    }),
  }),
}).endpoints;

/** Makes a change, and has the queries that it affects fetched again. */
export async function sendMutation<C extends Call>(
  request: ApiRequest<C>,
  options?: MutationOptions,
): Promise<Result<CallOutput<C>>> {
  // Untracked, since a form keeps its own state, and an answer may hold tokens.
  const { data, error } = await store.dispatch(
    mutate.initiate({ request, options }, { track: false }),
  );
  return error ? { error: error as Failure } : { data: data as CallOutput<C> };
}

/** Makes a change and acts on its answer. Gives the failure, if there was one, for a form to show. */
export async function runMutation<C extends Call>(
  request: ApiRequest<C>,
  then?: (data: CallOutput<C>) => unknown,
  options?: MutationOptions,
): Promise<Failure | undefined> {
  const result = await sendMutation(request, options);
  if ('error' in result) return result.error;
  await then?.(result.data);
  return undefined;
}

/** For a button with no form: shows the error dialog on failure, or a toast on success. */
export function useReportFailure(): (
  attempted: Promise<Failure | undefined>,
  success?: string,
) => void {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  return (attempted, success) => {
    attempted.then(
      (failure) =>
        failure
          ? dispatch(showError({ text: failureText(t, failure) }))
          : success && dispatch(showToast(success)),
      () => dispatch(showError({ text: t('errors.storage') })),
    );
  };
}
