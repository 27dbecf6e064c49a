// In development and tests, a thread does not inherit the loader of TypeScript. The build has no need of this.
import { register } from 'tsx/esm/api';

register();
await import('./document-thread.ts');
