// It is plain JavaScript, as some of the threads that call it are.
import { constants, getPriority, setPriority } from 'node:os';
import { getEnvironmentData } from 'node:worker_threads';

/** Every thread for heavy work calls this first. It does what `lowerThreadsPriority` has asked for. */
export function lowerOwnPriority() {
  // Only on Linux does a thread have a priority of its own. Elsewhere this would lower the whole process's.
  if (process.platform !== 'linux' || getEnvironmentData('lowerPriority') !== true) return;
  try {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // A container may forbid it, and the work is then done at the usual priority.
  }
}
