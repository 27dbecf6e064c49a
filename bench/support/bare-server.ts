// The baseline for gifts per second: a Fastify route that inserts one row.
import { fastify } from 'fastify';
import { Pool } from 'pg';

const pool = new Pool({ connectionString: process.env.DATABASE_URL });
const server = fastify();
server.get('/healthz', () => ({ status: 'ok' }));
server.post<{ Body: { amount_minor: number } }>('/rows', async ({ body }) => {
  await pool.query('insert into bare_rows (amount_minor) values ($1)', [body.amount_minor]);
  return { status: 'ok' };
});
await server.listen({ host: '127.0.0.1', port: Number(process.env.PORT) });
