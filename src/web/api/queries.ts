import {
  keepPreviousData,
  QueryClient,
  queryOptions,
  type UseQueryOptions,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { notifyError } from '../ui/notify';
import { api, type Input, type Output, type Route } from './client';
import { ApiError } from './errors';

const mayPass = (error: Error) => error instanceof ApiError && (error.status === 0 || error.status >= 500);

export const queryClient = new QueryClient({
  defaultOptions: {
    // A server on this machine answers even when the browser believes itself offline.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && mayPass(error) },
    mutations: { networkMode: 'always' },
  },
});

type Reading = Extract<Route, `GET ${string}`>;
type Paged = { [R in Reading]: Output<R> extends { nextCursor: string | null } ? R : never }[Reading];

export const apiQuery = <R extends Reading>(route: R, input: Input<R>) =>
  queryOptions<Output<R>>({ queryKey: [route, input], queryFn: ({ signal }) => api(route, input, { signal }) });

/** `useApi('GET /memories/:id', {id})`. */
export const useApi = <R extends Reading>(
  route: R,
  input: Input<R>,
  options?: Omit<UseQueryOptions<Output<R>>, 'queryKey' | 'queryFn'>,
) => useQuery<Output<R>>({ ...apiQuery(route, input), ...options });

/** A list that takes a `cursor` and gives a `nextCursor`. The last list stays in view while a new filter loads. */
export const useApiPages = <R extends Paged>(route: R, input: Input<R>) =>
  useInfiniteQuery({
    queryKey: [route, input, 'pages'],
    queryFn: ({ pageParam, signal }) => api(route, { ...input, cursor: pageParam }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (last) => (last as { nextCursor: string | null }).nextCursor,
    placeholderData: keepPreviousData,
  });

/** Reads these routes again, or with none named, all that are on the screen. */
export const refresh = (...routes: Reading[]) =>
  queryClient.invalidateQueries({
    predicate: ({ queryKey }) => !routes.length || routes.includes(queryKey[0] as Reading),
  });

interface ActionOptions<R extends Route> {
  /** The routes that the change makes stale, if not all. */
  refreshes?: Reading[];
  onSuccess?(output: Output<R>, input: Input<R>): void;
  /** Takes the place of the notification. */
  onError?(error: Error): void;
}

/** A change: `useAction('DELETE /items/:id').mutate({id})`. It stays pending until the screen shows its effect. */
export const useAction = <R extends Route>(route: R, { refreshes, onSuccess, onError }: ActionOptions<R> = {}) =>
  useMutation({
    mutationFn: (input: Input<R>) => api(route, input),
    async onSuccess(output, input) {
      if (refreshes?.length !== 0) await refresh(...(refreshes ?? []));
      onSuccess?.(output, input);
    },
    onError: onError ?? notifyError,
  });
