import { createMemoryDriver, defineStore } from '@mootbook/core'

/** A store that declares SQL, and answers a statement with the statement. */
export function openStore({ author, agent }) {
  const sql = {
    tables: 'echo(statement)',
    source: () => ({ database: 'echo', part: 'all' }),
    query: (request) => ({ columns: ['statement'], rows: [[request.sql]], next: null }),
    keysIn: () => [],
  }
  return defineStore({ ...createMemoryDriver(), sql }, { author, agent })
}
