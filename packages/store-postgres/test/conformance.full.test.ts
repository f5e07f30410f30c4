import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createPostgresStore } from '../src/index.js'
import { forEachServer, newKb } from './support/servers.js'

const open = (options) => ({ ...createPostgresStore(options), options })

forEachServer(({ url }) =>
  testStore({
    name: 'postgres',
    test,
    create: async () => open(newKb(await url())),
    reopen: ({ options }) => open(options),
  }),
)
