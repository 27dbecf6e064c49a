import { startThrowAwayPostgres } from '../../scripts/setup/throw-away-postgres.ts';

export default async function setUp(project) {
  const { url, stop } = await startThrowAwayPostgres();
  project.provide('postgresUrl', url);
  return stop;
}
