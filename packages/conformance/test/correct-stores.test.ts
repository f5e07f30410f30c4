import { createMemoryDriver } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { test } from 'vitest'
import { testStore } from '../src/index.js'
import { driverWith, driverWithoutCapabilities, recordDriver, storesOn, unconditional } from './stores.js'

testStore({ name: 'all capabilities', test, ...storesOn(createMemoryDriver) })

testStore({ name: 'no capabilities', test, seed: 2, ...storesOn(driverWithoutCapabilities) })

// Every race lands on both sides here, so this run reaches each cell of the table of concurrent pairs.
testStore({ name: 'unconditional', test, seed: 3, ...storesOn(() => unconditional(createMemoryDriver())) })

// The rest keep the suite free of assumptions about ids, authors and events.
const datedKey = () => `20240101120000-${randomId().slice(0, 7)}`
testStore({ name: 'records with dated keys', test, seed: 4, ...storesOn(() => recordDriver(datedKey)) })

const signing = driverWith(({ capabilities }) => ({
  capabilities: { ...capabilities, edit: false, remove: false, erase: false },
  seal: (event) => ({ ...event, author: `${event.author} (key 4f2a)`, signature: randomId() }),
}))
testStore({ name: 'signed', test, seed: 5, ...storesOn(signing) })
