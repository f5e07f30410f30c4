import { createClaimsStore } from '@mootbook/store-claims'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { createSiyuanStore } from '@mootbook/store-siyuan'
import { test } from 'vitest'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { cli, mcp, testPair } from './adapters.js'

// An adapter reaches every store through `Memory`. So each adapter runs over the default store, and each other
// store, with its own capabilities and ids, under one adapter.

const jsonl = (root) => ({ direct: createJsonlStore({ root, author: 'dan' }) })
const claims = (root) => ({ direct: createClaimsStore({ root, author: 'dan' }) })
async function siyuan() {
  const { url, token, newNotebook } = await startFake()
  const settings = { url, token, notebook: await newNotebook() }
  return { settings, direct: createSiyuanStore({ ...settings, author: 'dan' }) }
}

testPair('jsonl', jsonl, { connect: cli, peers: { mcp }, test })
testPair('jsonl', jsonl, { connect: mcp, peers: { cli }, test })
testPair('claims', claims, { connect: cli, test })
testPair('siyuan', siyuan, { connect: cli, test })
