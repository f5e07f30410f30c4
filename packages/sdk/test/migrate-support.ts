import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMemoryDriver, defineStore } from '@mootbook/core'
import { expect, vi } from 'vitest'
import { gnosisLine } from '../../store-jsonl/test/helpers.js'
import { migrateKb } from '../src/index.js'
import { folder, NOTE, open, put, repo, texts, userFile } from './folders.js'

export const migrate = (root, options = {}) => migrateKb(root, { onWarning: () => {}, ...options })
export const line = (id, text) => `${gnosisLine(id, text)}\n`
export const json = (file) => JSON.parse(readFileSync(file, 'utf8'))
export const sorted = async (root, options?) => (await texts(await open(root, options))).sort()

export async function disputed(root = repo()) {
  const memory = await open(root)
  const { entry } = await memory.write(NOTE)
  await memory.contest({ id: entry.id, reason: 'It locks up on NFS.', author: 'bo' })
  await memory.supersede({ id: entry.id, text: 'We chose Postgres.' })
  return { root, memory }
}

/** Allows a third-party store named `other`, whose driver is the reference one with these changes. */
export function otherStore(change = (_driver) => ({}), user = { kbs: { project: { writes: 'allow' } } }) {
  const inner = createMemoryDriver()
  const driver = { ...inner, ...change(inner) }
  vi.stubGlobal('openOther', (context) => defineStore(driver, context))
  const file = put(
    join(folder(), 'other.mjs'),
    'export const openStore = (context) => globalThis.openOther(context)',
  )
  put(userFile(), { stores: { other: file }, ...user })
  return { to: { store: 'other' } }
}

/** Migrates from the Gnosis layout, and checks that what gn writes afterwards is warned of and brought in. */
export async function expectLateWriteBroughtIn(to) {
  const root = repo()
  const file = put(join(root, '.gnosis/entries.jsonl'), line('abcdef', 'By gn.'))
  await migrate(root, { to })
  const warnings = []
  const onWarning = ({ code, message }) => code === 'GNOSIS_UNREAD' && warnings.push(message)
  expect(await sorted(root, { onWarning })).toEqual(['By gn.'])
  expect(warnings).toEqual([])

  appendFileSync(file, line('cdefgh', 'Late.'))
  expect(await sorted(root, { onWarning })).toEqual(['By gn.'])
  expect(warnings).toEqual([expect.stringContaining('moot migrate')])
  expect(await migrate(root)).toMatchObject({ outcome: 'migrated', added: 1, to, files: [] })
  expect(await sorted(root, { onWarning })).toEqual(['By gn.', 'Late.'])
  expect(warnings).toHaveLength(1)
}
