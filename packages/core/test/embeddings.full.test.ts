import { testStore } from '@mootbook/conformance'
import { expect, test } from 'vitest'
import { storesOn } from '../../conformance/test/stores.js'
import { createMemoryDriver, withEmbeddings } from '../src/index.js'
import { toyEmbedder } from './support/embedder.js'

const embedded = (store) =>
  withEmbeddings(store, { embedder: toyEmbedder(), onWarning: ({ message }) => expect.unreachable(message) })

testStore({ name: 'with embeddings', test, ...storesOn(createMemoryDriver, embedded) })
