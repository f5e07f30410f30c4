import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeSite } from '@mootbook/adapter-web'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { pgliteUrl } from '../../../store-postgres/test/support/servers.js'
import { forEachKernel, startFake } from '../../../store-siyuan/test/support/kernels.js'
import { folder, project, put, serve } from '../support/project.js'
import { settleLookAlikes, workInbox, writeEntry } from './jobs.js'
import { browserTest, button, listed, shows, tab, visit } from './support.js'

/** A project whose own KB is kept in a server. */
function keptIn(store, settings, kb = {}) {
  const [shop, config] = [project({ project: { store } }), folder()]
  vi.stubEnv('XDG_CONFIG_HOME', config)
  onTestFinished(() => void vi.unstubAllEnvs())
  const kbs = { project: { writes: 'allow', ...kb } }
  put(join(config, 'mootbook/config.json'), {
    [store]: { ...settings, timeoutSeconds: 100 },
    projects: { [shop.root]: { kbs } },
  })
  return shop
}

async function inSiyuan(kernel) {
  const notebook = await kernel.newNotebook()
  const shop = keptIn('siyuan', { url: kernel.url, token: kernel.token }, { notebook })
  const note = (path, markdown) =>
    kernel.data('filetree/createDocWithMd', { notebook, path, markdown }).then(kernel.flush)
  return { ...shop, note }
}

function testStore(create) {
  browserTest('the inbox is worked to its end by keyboard', async () => workInbox(await create()))
  browserTest('entries are written, found, merged and drawn', async () => {
    const shop = await create()
    const old = await shop.add('Jobs go through Redis.')
    const { entry: jobs } = await shop.use((memory) =>
      memory.supersede({ id: old.key, text: 'Jobs live in the database.' }),
    )
    const page = await visit((await serve(shop)).url)
    await writeEntry(page, shop)
    await page.getByLabel('Kind').selectOption('constraint')
    await listed(page).toHaveLength(1)
    await button(page, 'Clear filters').click()
    await page.getByRole('searchbox').fill('redi')
    await listed(page).toEqual([jobs.id])
    await page.locator('.list .card').click()
    await shows(page, '.history', 'Superseded')
    await shows(page, 'a.node', `replaced by ${jobs.id}`)
    await settleLookAlikes(page, shop)
    expect(await page.locator('[role=alert]').count()).toBe(0)
    await tab(page, 'This branch')
    await shows(page, '[role=alert]', 'not kept in this repository')
  })
}

describe('on SiYuan', () => forEachKernel(({ start }) => testStore(async () => inSiyuan(await start()))))

describe(`on PostgreSQL (${process.env.MOOT_TEST_POSTGRES_URL ? 'real server' : 'PGlite'})`, () =>
  testStore(async () => {
    const url = process.env.MOOT_TEST_POSTGRES_URL ?? (await pgliteUrl())
    return keptIn('postgres', { url }, { sharedName: crypto.randomUUID() })
  }))

test("a notebook holds its user's own notes, so it becomes a site only when it is named", async () => {
  const shop = await inSiyuan(await startFake())
  await shop.add('Jobs go through Redis.')
  await shop.note('/Diary', 'My salary is too low.')
  const options = { dir: shop.root, out: folder(), onWarning() {} }
  for (const kb of [undefined, 'all'])
    await expect(writeSite({ ...options, kb })).rejects.toThrow(/every note of yours.*--kb project/)
  expect(readdirSync(options.out)).toEqual([])
  await writeSite({ ...options, kb: 'project' })
  expect(readFileSync(join(options.out, 'data.js'), 'utf8')).toContain('salary')
})
