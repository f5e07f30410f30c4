import { createPostgresStore } from '@mootbook/store-postgres'
import { forEachServer, newKb } from '../../../store-postgres/test/support/servers.js'
import { testEveryAdapter } from './matrix.js'

forEachServer(({ url }) =>
  testEveryAdapter('postgres', async () => {
    const { name, ...connection } = newKb(await url())
    return {
      settings: { ...connection, sharedName: name },
      direct: createPostgresStore({ ...connection, name, author: 'dan' }),
    }
  }),
)
