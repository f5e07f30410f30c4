import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { writeSite } from '@mootbook/adapter-web'
import { expect, onTestFinished, test, vi } from 'vitest'
import { browserTest, listed, shows, visit } from './support/browser.js'
import { writeExample } from './support/example.js'
import { folder, project, put } from './support/project.js'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }
const write = ({ root }, out, options = {}) => writeSite({ dir: root, out, onWarning() {}, ...options })
const dataIn = (out) => readFileSync(join(out, 'data.js'), 'utf8')

async function hosted(out) {
  const server = createServer(({ url }, response) => {
    const name = /^\/team\/memory\/([\w.]*)$/.exec(url)?.[1]
    const file = join(out, name || 'index.html')
    if (name === undefined || !existsSync(file)) response.writeHead(404).end()
    else response.writeHead(200, { 'content-type': TYPES[extname(file)] }).end(readFileSync(file))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${server.address().port}/team/memory/`
}

for (const [place, addressOf] of [
  ['file://', (out) => pathToFileURL(join(out, 'index.html')).href],
  ['a sub-path', hosted],
])
  browserTest(`the site searches, queues and draws from ${place}, and offers no change`, async () => {
    const shop = project()
    const { jobs, conflict, stale } = await writeExample(shop.root)
    const coffee = await shop.add('The café in Zürich: 清空缓存.')
    const { out } = await write(shop, join(folder(), 'a new/site'))
    const page = await visit(await addressOf(out))
    await page.getByRole('searchbox').fill('缓存')
    await listed(page).toEqual([coffee.id])
    await page.getByRole('searchbox').fill('why redi')
    await listed(page).toEqual([jobs.id])
    await page.locator('.list .card').click()
    await shows(page, '.tree', 'vacuum falls behind')
    await page.reload()
    await shows(page, 'a.node', 'Redis lists')
    expect(await page.locator('.actions').count()).toBe(0)
    expect(await page.locator('main').evaluate((main) => getComputedStyle(main).display)).toBe('grid')
    await page.getByRole('link', { name: 'Queue' }).click()
    await listed(page).toEqual([conflict.id, jobs.id, stale.id])
  })

test("a site holds no removed entry, and none of the user's own KBs unless they are named", async () => {
  const [shop, config, out] = [project(), folder(), folder()]
  vi.stubEnv('XDG_CONFIG_HOME', config)
  onTestFinished(() => void vi.unstubAllEnvs())
  const own = { store: 'jsonl', path: folder(), writes: 'allow' }
  put(join(config, 'mootbook/config.json'), { kbs: { own }, defaultKBs: ['own'] })
  await shop.add('Shared.')
  await shop.add('Private.', { kb: 'own' })
  const { id } = await shop.add('Removed.')
  await shop.use((memory) => memory.remove({ ids: [id] }))
  const purged = await shop.add('Purged.')
  await shop.use(async (memory) => {
    await memory.contest({ id: purged.id, reason: 'Purged too.', author: 'bob' })
    await memory.supersede({ id: purged.id, text: 'Clean.' })
    await memory.remove({ ids: [purged.id], purge: true })
  })
  expect(await write(shop, out)).toEqual({ out, kbs: ['project'], entries: 2 })
  expect(dataIn(out)).not.toMatch(/Private|Removed|Purged/)
  expect(readFileSync(join(out, 'THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain('@dagrejs/graphlib')
  expect(dataIn(out)).not.toContain(shop.root)
  await write(shop, out, { kb: 'all' })
  expect(dataIn(out)).toContain('Private.')
})

test("a site replaces only an earlier site's files", async () => {
  const [shop, theirs, out] = [project(), folder(), folder()]
  const page = join(theirs, 'index.html')
  put(page, 'Their page.')
  await expect(write(shop, theirs)).rejects.toThrow(/holds other files/)
  await expect(write(shop, page)).rejects.toThrow(/not a folder/)
  expect(readdirSync(theirs)).toEqual(['index.html'])

  put(join(out, '.git/HEAD'), 'theirs')
  await write(shop, out)
  put(join(out, 'CNAME'), 'theirs')
  rmSync(join(out, 'data.js'))
  symlinkSync(page, join(out, 'data.js'))
  await shop.add('Newer.')
  await write(shop, out)
  expect(dataIn(out)).toContain('Newer.')
  expect(readFileSync(page, 'utf8')).toBe('Their page.')
  expect(readdirSync(out).sort()).toEqual([
    '.git',
    'CNAME',
    'THIRD-PARTY-NOTICES.txt',
    'data.js',
    'icon.svg',
    'index.html',
    'page.css',
    'site.js',
  ])
})
