import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { createMemoryDriver, createMemoryStore } from '@mootbook/core'
import { expect, test } from 'vitest'
import { collect } from './collect.js'
import { storesOn } from './stores.js'

// The fixtures import the package by name, outside vitest's aliases, so they get what is in dist.
const cwd = fileURLToPath(new URL('fixtures', import.meta.url))
const total = collect(storesOn(createMemoryDriver)).size
const withoutReopen = collect({ create: createMemoryStore }).size

function node(args, env = {}) {
  return spawnSync(process.execPath, args, { cwd, encoding: 'utf8', env: { ...process.env, ...env } })
}

function nodeTest(suite) {
  const { status, stdout } = node(['--test', '--test-reporter=tap', 'node-suite.mjs'], { SUITE: suite })
  const counts = [...stdout.matchAll(/^# (tests|pass|fail|skipped) (\d+)$/gm)]
  return { status, stdout, ...Object.fromEntries(counts.map(([, name, count]) => [name, Number(count)])) }
}

test('node --test passes every test with reopen', () => {
  expect(nodeTest('reopening')).toMatchObject({ status: 0, tests: total, pass: total, fail: 0, skipped: 0 })
})

test('node --test counts the tests that need reopen as skipped', () => {
  const skipped = total - withoutReopen
  const run = nodeTest('plain')
  expect(run).toMatchObject({ status: 0, tests: total, pass: withoutReopen, fail: 0, skipped })
  expect(run.stdout.match(/needs the reopen option\) # SKIP/g)).toHaveLength(skipped)
})

test('node --test fails on a broken store', () => {
  const { status, stdout } = nodeTest('broken')
  expect(status).toBe(1)
  expect(stdout).toMatch(/not ok \d+ - in-memory: topics: the most used come first/)
})

test('the published types take the test function of vitest and of node:test', () => {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc')
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node'.split(' ')
  expect(node([tsc, ...flags, 'runner-types.ts'])).toMatchObject({ status: 0, stdout: '' })
})
