import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { importMemory, openProject } from '@mootbook/sdk'
import { onTestFinished, vi } from 'vitest'
import { startPglite } from '../../packages/store-postgres/test/support/pglite.js'
import { sql } from '../../packages/store-postgres/test/support/servers.js'
import { Workspace } from '../../packages/store-siyuan/test/support/fake/workspace.js'
import { startFake } from '../../packages/store-siyuan/test/support/kernels.js'

export const SAMPLES = fileURLToPath(new URL('v1', import.meta.url))
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'))

/** The notebook's documents are trees of blocks, and come after their parents. */
function workspaceOf({ notebook, documents }) {
  const workspace = new Workspace()
  const link = (block) => {
    for (const child of block.children) link(Object.assign(child, { parent: block }))
  }
  workspace.notebooks.set(notebook.id, notebook)
  for (const { root, parent } of documents) {
    link(root)
    workspace.documents.set(root.id, { root, box: notebook.id, parent: workspace.documents.get(parent) })
    workspace.save(root)
  }
  workspace.indexing.drain()
  return workspace
}

/** Starts the server that holds a sample, if it has one, and gives the settings that reach it. */
async function serve(root) {
  if (existsSync(join(root, 'notebook.json'))) {
    const saved = readJson(root, 'notebook.json')
    const { url, token } = await startFake({ workspace: workspaceOf(saved) })
    return { url, token, notebook: saved.notebook.id }
  }
  if (!existsSync(join(root, 'dump.sql'))) return undefined
  const { url, stop } = await startPglite()
  onTestFinished(stop, 60_000)
  await sql(url, `${readFileSync(join(root, 'dump.sql'), 'utf8')}\nRESET ALL;`)
  return { url, sharedName: 'example.com/acme/shop', timeoutSeconds: 100 }
}

/** A copy of a sample, as a new user who has never opened it finds it. */
export async function copyOf(name) {
  const home = mkdtempSync(join(tmpdir(), 'sample-'))
  const [root, user] = [join(home, 'project'), join(home, 'mootbook')]
  cpSync(join(SAMPLES, name), root, { recursive: true })
  vi.stubEnv('XDG_CONFIG_HOME', home)
  // SiYuan's own times are local ones.
  vi.stubEnv('TZ', 'UTC')
  onTestFinished(() => void vi.unstubAllEnvs())
  const settings = await serve(root)
  mkdirSync(user)
  if (existsSync(join(root, 'user'))) cpSync(join(root, 'user'), user, { recursive: true })
  if (settings)
    writeFileSync(
      join(user, 'config.json'),
      JSON.stringify({ kbs: { project: { writes: 'allow', ...settings } } }),
    )

  const warnings = []
  async function open(options = {}) {
    const memory = await openProject(root, {
      author: 'Sam',
      onWarning: ({ code }) => warnings.push(code),
      ...options,
    })
    onTestFinished(() => memory.close())
    return memory
  }
  const path = join(root, 'export.jsonl')
  if (existsSync(path)) await importMemory(await open(), { path })
  return { root, user, settings, warnings, open }
}

export async function eventsOf(memory) {
  const all = []
  for await (const { events } of memory.dump()) all.push(...events)
  return all
}
