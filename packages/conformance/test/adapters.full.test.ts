import { createJsonlStore } from '@mootbook/store-jsonl'
import { createPostgresStore } from '@mootbook/store-postgres'
import { describe, test } from 'vitest'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../../../test/support/node.js'
import { forEachServer, newKb } from '../../store-postgres/test/support/servers.js'
import { cli, mcp, pi, testPair } from './adapters.js'

describe.skipIf(!NEW_NODE)(`real pi${NEW_NODE_SKIP_REASON}`, () => {
  const jsonl = (root) => ({ direct: createJsonlStore({ root, author: 'dan' }) })
  testPair('jsonl', jsonl, { connect: pi, peers: { cli, mcp }, test })
})

forEachServer(({ url }) => {
  async function postgres() {
    const { name, ...connection } = newKb(await url())
    const direct = createPostgresStore({ ...connection, name, author: 'dan' })
    return { settings: { ...connection, sharedName: name }, direct }
  }
  testPair('postgres', postgres, { connect: cli, peers: { mcp }, test })
})
