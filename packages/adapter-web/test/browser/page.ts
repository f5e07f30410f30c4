import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect } from 'vitest'
import { RETRY } from '../support/example.js'
import { project, serve } from '../support/project.js'
import {
  browserTest,
  button,
  eventually,
  exampleProject,
  listed,
  shows,
  tab,
  texts,
  visit,
} from './support.js'

async function example(options) {
  const { shop, ...entries } = await exampleProject()
  const server = await serve(shop)
  return { ...entries, shop, server, page: await visit(server.url, options) }
}

const search = (page) => page.getByRole('searchbox')

browserTest('search follows the keys, filters narrow it, and back undoes each step', async () => {
  const { page, jobs, ten, four, wrong, money, stale } = await example()
  await listed(page).toHaveLength(6)
  expect(page.url()).not.toContain('token')
  await search(page).pressSequentially('vacuu')
  await listed(page).toEqual([jobs.id])
  await shows(page, '.list .card', 'contested by claude for bob: Above 2,000 jobs')
  await search(page).fill('conn')
  await texts(page, '.list mark').toEqual(['connections', 'connections'])
  await page.getByLabel('Author').selectOption('carol')
  await listed(page).toEqual([four.id])
  await page.goBack()
  await listed(page).toEqual(expect.arrayContaining([ten.id, four.id]))
  await page.goBack()
  await listed(page).toHaveLength(6)
  expect(await search(page).inputValue()).toBe('')

  for (const [filter, value, entries] of [
    ['Topic', 'billing', [money]],
    ['Status', 'retracted', [wrong]],
    ['Kind', 'constraint', [money, stale]],
  ]) {
    await page.getByLabel(filter, { exact: true }).selectOption(value)
    await listed(page).toEqual(entries.map(({ id }) => id))
    await button(page, 'Clear filters').click()
    await listed(page).toHaveLength(6)
  }
})

browserTest('an answer that comes late does not replace a newer one', async () => {
  const { page, money } = await example()
  // Holds one answer back after it has come, when cancelling the request can no longer stop it.
  await page.evaluate(() => {
    const real = window.fetch
    window.fetch = async (url, init) => {
      if (url !== 'api/entries' || !init.body.includes('webhooks')) return real(url, init)
      const data = await (await real(url, { ...init, signal: undefined })).json()
      await new Promise((resolve) => Object.assign(window, { release: resolve }))
      return { ok: true, json: async () => data }
    }
  })
  await search(page).fill('webhooks ')
  await eventually(() => page.evaluate(() => 'release' in window)).toBe(true)
  await search(page).fill('cents')
  await listed(page).toEqual([money.id])
  await page.evaluate(async () => {
    window.release()
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
  })
  expect(await page.locator('.list .card .id').allTextContents()).toEqual([money.id])
})

browserTest('a long list comes a page at a time', async () => {
  const shop = project()
  shop.fill(45, (at) => ({ text: `Rule ${at}.` }))
  const page = await visit((await serve(shop)).url)
  await listed(page).toHaveLength(30)
  await button(page, 'Show more').click()
  await listed(page).toHaveLength(45)
  expect(await button(page, 'Show more').count()).toBe(0)
})

browserTest('an entry shows its argument, and the graph draws replacements, links and claims', async () => {
  const { page, server, jobs, old, ten, four } = await example()
  await page.goto(server.link(jobs))
  await texts(page, '[aria-label=Argument] .tree > li > .label > strong').toEqual([
    'Open contest',
    'Replaces',
    'Support',
  ])
  await shows(page, '.tree li.bad li', 'https://example.com/load-tests/114')
  await tab(page, 'Graph')
  await eventually(async () => (await page.locator('.unseen li').allTextContents()).sort()).toEqual(
    [
      `${old.id} replaced by ${jobs.id}`,
      `${jobs.id} related ${ten.id}`,
      `worker pool holds ${ten.id}`,
      `worker pool holds ${four.id}`,
      `${ten.id} says 10 connections`,
      `${four.id} says 4 connections`,
    ].sort(),
  )
  const lengths = await page
    .locator('.edge > path')
    .evaluateAll((paths) => paths.map((path) => path.getTotalLength()))
  expect(lengths.filter((length) => length > 20)).toHaveLength(6)
  await page.locator('a.node', { hasText: 'keeps ten' }).click()
  await shows(page, '[aria-label="Linked from"] .card', 'Background jobs live in Postgres')
  await shows(page, '.tree', `Rival ${four.id}`)
})

browserTest('the keyboard alone finds an entry, contests it and comes back', async () => {
  const { page, shop, stale } = await example()
  const { keyboard } = page
  await listed(page).toHaveLength(6)
  await keyboard.press('/')
  await keyboard.type('partners')
  await listed(page).toEqual([stale.id])
  await keyboard.press('ArrowDown')
  await keyboard.press('Enter')
  await shows(page, '.head h2:focus', stale.id)
  await keyboard.press('c')
  await page.locator('textarea:focus').waitFor()
  await keyboard.type('The cap is an hour / 60 min.')
  await keyboard.press('Control+Enter')
  await shows(page, '.head h2:focus', 'contested')
  expect((await shop.get(stale)).contests).toMatchObject([{ reason: 'The cap is an hour / 60 min.' }])
  await keyboard.press('Escape')
  await shows(page, '.card:focus', stale.id)
  await keyboard.press('2')
  await shows(page, '.part', 'Conflicts')
  await keyboard.press('j')
  await shows(page, '.text', 'Exports')
  await keyboard.press('?')
  await shows(page, 'dialog', 'Keyboard shortcuts')
})

browserTest('a link outlasts a restart, once the new address has been opened', async () => {
  const { page, shop, server, jobs } = await example()
  await page.goto(`${server.origin}/#/entries/project/${jobs.id}`)
  await eventually(() => page.url()).toBe(`${server.origin}/#/entries/project/${jobs.key}`)
  await server.close()
  const restarted = await serve(shop, { port: Number(new URL(server.origin).port) })
  await page.reload()
  await shows(page, '.detail [role=alert]', 'Open the address that "moot view" printed')
  await (await page.context().newPage()).goto(restarted.url)
  await shows(page, '.text', 'Background jobs live in Postgres')
})

browserTest('an old start-up address does not sign the browser out', async () => {
  const { page, server } = await example()
  await listed(page).toHaveLength(6)
  for (const token of ['old', 'older']) {
    await page.goto(`${server.origin}/?token=${token}`)
    await listed(page).toHaveLength(6)
  }
})

browserTest('a long document has its title, and its dissent is one click from its top', async () => {
  const shop = project()
  const entry = await shop.add(`Use RDS\n\n## Context\n\n${'Wrapped\nby [hand](docs/é.md).\n\n'.repeat(80)}`)
  await shop.use((memory) => memory.contest({ id: entry.id, reason: 'Too dear.', author: 'bob' }))
  const page = await visit((await serve(shop)).link(entry))
  await shows(page, '.list .snippet', /^Use RDS · Context · Wrapped by hand\. /)
  await texts(page, '.text .heading').toEqual(['Use RDS', 'Context'])
  await shows(page, '.text p', 'Wrapped by hand (docs/é.md).')
  await button(page, 'Show the argument').click()
  const { y } = await page.locator('[aria-label=Argument]').boundingBox()
  expect(y).toBeLessThan(800)
})

browserTest('a claim that only spells itself out is drawn small, until it is contested', async () => {
  const shop = project()
  const add = (object) =>
    shop.add(`shop depends on ${object}`, { claim: { subject: 'shop', predicate: 'depends_on', object } })
  const [calm, disputed] = [await add('redis'), await add('kafka')]
  await shop.use((memory) => memory.contest({ id: disputed.id, reason: 'No longer.', author: 'bob' }))
  const page = await visit(`${(await serve(shop)).url}#/graph`)
  await texts(page, 'a.node.bare .id').toEqual([calm.id])
  await shows(page, 'a.node:not(.bare)', '1 open contest')
})

browserTest('it passes axe in light and dark, and fits a phone', async () => {
  const { page, shop, server, jobs, conflict, stale, ten, money } = await example()
  const changed = readFileSync(`${shop.root}/src/retry.ts`, 'utf8')
  shop.put('src/retry.ts', RETRY)
  shop.commit()
  shop.put('src/retry.ts', changed)
  await shop.use((memory) =>
    memory.supersede({ id: money.id, text: 'Money is stored in cents.', agent: 'pi' }),
  )
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'))
  const backgrounds = new Set()
  for (const [colorScheme, width, route, ready] of [
    ['light', 1280, 'entries', '.card'],
    ['dark', 1280, `inbox/project/${jobs.key}`, 'a.node'],
    ['light', 320, `entries/project/${conflict.key}`, '[aria-label=Conflict]'],
    ...['light', 'dark'].flatMap((scheme) =>
      [1280, 320].flatMap((size) => [
        [scheme, size, 'inbox', '.pair'],
        [scheme, size, `inbox/project/${stale.key}`, '.code del'],
        [scheme, size, `entries/project/${ten.key}`, '.alike'],
        [scheme, size, 'code?file=src', '.given'],
        [scheme, size, 'branch', '.changed .sides'],
        [scheme, size, 'new', '.preview'],
      ]),
    ),
    ['dark', 320, 'graph', '.wide a.node'],
  ]) {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 800 })
    await page.goto(`${server.origin}/#/${route}`)
    await page.locator(ready).first().waitFor()
    if (route.includes('/')) await button(page, width > 320 ? 'Supersede' : 'Contest').click()
    await eventually(() => page.locator('[aria-busy=true]').count()).toBe(0)
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }))
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      route,
    ).toEqual([])
    const overflows = await page
      .locator('html, .top, .list, .reading, .actions, .sheet')
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth))
    expect(Math.max(...overflows), route).toBe(0)
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor))
  }
  expect(backgrounds.size).toBe(2)
  await button(page, 'Switch between light and dark').click()
  await page.reload()
  await eventually(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    [...backgrounds][0],
  )
})
