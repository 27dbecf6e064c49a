import { startThrowAwayPostgres } from '../../scripts/setup/throw-away-postgres.ts';

export default function setUp(project) {
  const { url, stop } = startThrowAwayPostgres();
  project.provide('postgresUrl', url);
  return stop;
}
