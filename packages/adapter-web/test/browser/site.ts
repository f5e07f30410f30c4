import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { writeSite } from '@mootbook/adapter-web'
import { expect, onTestFinished } from 'vitest'
import { folder } from '../support/project.js'
import { browserTest, exampleProject, listed, shows, visit } from './support.js'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }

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
  browserTest(
    `the site searches, has its inbox and tree, and draws from ${place}, and offers no change`,
    async () => {
      const { shop, jobs, conflict, stale } = await exampleProject()
      shop.put('salaries.csv', 'private')
      const coffee = await shop.add('The café in Zürich: 清空缓存.')
      const { out } = await writeSite({ dir: shop.root, out: join(folder(), 'a new/site'), onWarning() {} })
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
      await page.getByRole('link', { name: 'Inbox 3' }).click()
      await listed(page).toEqual([conflict.id, jobs.id, stale.id])
      await shows(page, '.pair', 'Rival claims')
      await page.getByRole('link', { name: 'By code' }).click()
      await page.getByLabel('Prompt').fill('why do webhooks retry with back-off?')
      await shows(page, '.given', 'capped at 15 minutes')
      await page.locator('a.row', { hasText: 'src' }).click()
      await shows(page, 'a.row', 'retry.ts')
      expect(await page.locator('nav a, .tools a, [role=alert]').allTextContents()).toEqual([
        'Entries',
        'Inbox3',
        'By code',
        'Graph',
      ])
      const data = readFileSync(join(out, 'data.js'), 'utf8')
      expect(data).not.toMatch(/nextDelay|salaries/)
    },
  )
