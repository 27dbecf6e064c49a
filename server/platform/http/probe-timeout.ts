const PROBE_MS = 4000;

/** A monitor needs an answer even from a process whose database has hung. */
export function withProbeTimeout<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('No answer in time')), PROBE_MS);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
