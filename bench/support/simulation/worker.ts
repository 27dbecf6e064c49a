// Plays the runs that its parent sends, one at a time.
import { simulate, type Run } from './simulate.ts';

const [clusterUrl = ''] = process.argv.slice(2);

process.on('disconnect', () => process.exit());
process.on('message', (run: Run) => {
  void simulate(clusterUrl, run).then((report) => process.send?.(report));
});
