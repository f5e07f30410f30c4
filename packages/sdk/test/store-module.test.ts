import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { migrateKb } from '../src/index.js'
import { diagnose, setUp, undoSetup } from '../src/setup/index.js'
import { failure, folder, open, put, repo, storeModule, userFile } from './folders.js'

const OPTIONAL_EXPORTS = `
  const validate = (value) =>
    typeof value === 'string' ? { value: value.trim() } : { issues: [{ message: 'Got ' + value }] }
  export const settingsSchema = { bucket: { schema: { '~standard': { validate } }, expected: 'a name' } }
  export async function setUp({ settings, choose }) {
    const buckets = ['red', 'blue']
    return { settings: { bucket: settings.bucket ?? buckets[await choose('Which?', buckets)] }, notes: ['Made.'] }
  }
  export const checkHealth = ({ settings }) => [{ status: 'warning', message: settings.bucket + ' is full.' }]`

/** Allows a third-party store that has every optional export. Returns the settings that it was last opened with. */
function allow(settings = {}) {
  const module = storeModule(join(folder(), 'store.mjs'))
  put(module, readFileSync(module, 'utf8') + OPTIONAL_EXPORTS)
  put(userFile(), { stores: { theirs: module }, kbs: { project: settings } })
  return () => JSON.parse(readFileSync(`${module}.ran`, 'utf8'))
}

const picking = () => repo({ kbs: { project: { store: 'theirs' } } })

test("a module's schema parses its settings, and any other is ignored with a warning", async () => {
  const opened = allow({ bucket: ' red ', buket: 'blue' })
  const { warnings } = await open(picking())
  expect([opened(), warnings]).toEqual([{ bucket: 'red' }, [expect.stringContaining('"kbs.project.buket"')]])
})

test("a bad setting is named with its file, and the schema's own message is not shown", async () => {
  allow({ bucket: 4242 })
  expect(await failure(open(picking()))).toEqual({
    code: 'BAD_CONFIG',
    message: `${userFile()}: "kbs.project.bucket" must be a name.`,
  })
})

test("init runs a module's set-up and saves its settings for one project, and doctor shows its checks", async () => {
  const opened = allow()
  const root = repo()
  const { notes } = await setUp(root, { store: 'theirs', hosts: [], choose: async () => 1 })
  expect(notes[0]).toBe('Made.')
  expect((await diagnose(root)).checks).toContainEqual({
    subject: 'KB project',
    status: 'warning',
    message: 'blue is full.',
  })
  await open(picking())
  expect(opened()).toEqual({})
})

test("undo takes out the settings that a module's set-up saved, and no others", async () => {
  allow()
  const root = repo()
  const user = () => JSON.parse(readFileSync(userFile(), 'utf8'))
  const projects = { [root]: { kbs: { project: { writes: 'allow' } } } }
  put(userFile(), { ...user(), projects })
  await setUp(root, { store: 'theirs', hosts: [], choose: async () => 1 })
  const removed = [`projects.${root}.kbs.project.bucket: "blue"`]
  for (const dryRun of [true, false]) {
    expect(user().projects).not.toEqual(projects)
    expect((await undoSetup(root, { dryRun })).files).toContainEqual(expect.objectContaining({ removed }))
  }
  expect(user().projects).toEqual(projects)
})

test.each([
  ["({ settings: { bucket: 'red' } })", { bucket: 'red' }],
  ['undefined', {}],
])('after a migration, a store is opened with what its set-up returned: %s', async (result, settings) => {
  const module = storeModule(join(folder(), 'store.mjs'))
  put(module, `${readFileSync(module, 'utf8')}\nexport const setUp = () => ${result}`)
  put(userFile(), { stores: { theirs: module }, kbs: { project: { writes: 'allow' } } })
  const root = repo()
  const { files } = await migrateKb(root, { to: { store: 'theirs' } })
  expect(files.includes(userFile())).toBe('bucket' in settings)
  await open(root)
  expect(JSON.parse(readFileSync(`${module}.ran`, 'utf8'))).toEqual(settings)
})

test("a third-party store is not given a built-in store's section", async () => {
  const module = storeModule(join(folder(), 'store.mjs'))
  put(module, readFileSync(module, 'utf8').replace('context.settings', 'context'))
  put(userFile(), { stores: { theirs: module }, siyuan: { token: 'hunter2' } })
  await open(picking())
  expect(readFileSync(`${module}.ran`, 'utf8')).not.toContain('hunter2')
})
