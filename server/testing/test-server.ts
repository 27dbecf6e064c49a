import { createApi } from '#server/app.ts';
import { buildServer } from '#server/platform/http/build-server.ts';
import { createLog, takeErrors } from '#server/platform/log.ts';

/** The real server, whose context each test replaces with its own. */
export async function startServer(first) {
  let logs = [];
  const log = createLog('info', { write: (line) => logs.push(line) });
  const ctx = { ...first, log, config: { ...first.config } };
  const running = new Set();
  const watched =
    (work) =>
    (...given) => {
      const result = (async () => work(...given))();
      const ended = result.catch(() => undefined).then(() => running.delete(ended));
      running.add(ended);
      return result;
    };
  const { routes, admit } = createApi(ctx);
  const server = await buildServer(
    ctx,
    {
      admit: watched(admit),
      routes: routes.map((each) => ({
        ...each,
        handle: watched((request) => each.handle(request)),
      })),
    },
    null,
  );
  const origin = await server.listen({ port: 0, host: '127.0.0.1' });

  /** No request of one test may still be at work in the next. */
  async function settle() {
    while (running.size > 0) await Promise.all(running);
    takeErrors(log);
  }
  return {
    runOn(next) {
      logs = [];
      Object.assign(ctx, next, { log, config: Object.assign(ctx.config, next.config) });
      return { ctx, origin, logs, settle };
    },
    close: () => server.close(),
  };
}
