import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { writeSite } from '@mootbook/adapter-web'
import { expect } from 'vitest'
import { folder, project, serve } from '../support/project.js'
import { browserTest, shows, texts, visit } from './support.js'

const markup = (field) =>
  `"'></script></title><img src=x onerror=alert(1) class=injected>${field}\u202e\x1b[2J`
const FIELDS =
  'text topic kind author agent subject predicate object ref note supporter reason contester objection verdict earlier related'

/** Written as a clone could bring it, past the tidying that a write gets. */
function hostileProject() {
  const shop = project()
  const keyOf = shop.fill(5, (at, keyOf) => {
    const content = {
      topics: [markup('topic')],
      kind: markup('kind'),
      author: markup('author'),
      agent: markup('agent'),
    }
    const about = { entry: keyOf(1), seen: [keyOf(at - 1)] }
    const claim = { subject: markup('subject'), predicate: markup('predicate'), object: markup('object') }
    const evidence = [{ ref: markup('ref') }, { ref: 'javascript:alert(1)' }]
    return [
      { ...content, text: markup('earlier') },
      {
        ...content,
        type: 'supersede',
        entry: keyOf(0),
        seen: [keyOf(0)],
        text: markup('text'),
        claim,
        evidence,
        related: [markup('related')],
      },
      { ...about, type: 'support', author: markup('supporter'), note: markup('note') },
      {
        ...about,
        type: 'contest',
        author: markup('contester'),
        reason: markup('reason'),
        evidence: [{ ref: markup('objection') }],
      },
      { ...about, type: 'resolve', verdict: 'accept', answers: [keyOf(3)], note: markup('verdict') },
    ][at]
  })
  return { shop, key: keyOf(1) }
}

async function addressOf(kind, shop) {
  if (kind === 'served') return (await serve(shop)).url
  const { out } = await writeSite({ dir: shop.root, out: folder(), onWarning() {} })
  return pathToFileURL(join(out, 'index.html')).href
}

for (const kind of ['served', 'static'])
  browserTest(`markup in every field stays text in the ${kind} page`, async () => {
    const { shop, key } = hostileProject()
    const query = encodeURIComponent('<img src=x onerror=alert(1)>')
    const page = await visit(`${await addressOf(kind, shop)}#/entries/project/${key}?q=${query}`)
    for (const part of ['.list .card', '.node.term', 'option'])
      await page
        .locator(part, { hasText: /injected|Any/ })
        .first()
        .waitFor({ state: 'attached' })
    const shown = await page.locator('.detail').textContent()
    for (const field of FIELDS.split(' '))
      expect(shown).toContain(`<img src=x onerror=alert(1) class=injected>${field}`)
    for (const control of ['\u202e', '\x1b'])
      expect(await page.locator('body').textContent()).not.toContain(control)
    expect(await page.locator('.injected, main img, body script, a[href^="javascript" i]').count()).toBe(0)
  })

browserTest('markup stays text in the inbox, the tree, a branch, a proposal and cited code', async () => {
  const { shop, key } = hostileProject()
  const path = '<img src=x class=injected>.ts'
  const code = (line) => `export const first = measure(1)\n${line}\nexport const last = measure(3)\n`
  shop.put(path, code(markup('old')))
  shop.git('add', path)
  shop.git('commit', '-qm', 'Work')
  await shop.use(async (memory) => {
    await memory.contest({ id: key, reason: 'No.' })
    await memory.addEvidence({ id: key, evidence: [`${path}:1-3`] })
    await memory.supersede({ id: key, text: markup('proposal'), evidence: [], agent: 'pi' })
  })
  shop.put(path, code(markup('new')))
  const { url, origin } = await serve(shop)
  const page = await visit(url)
  for (const [route, ...parts] of [
    [
      `inbox/project/${key}`,
      '.list .card',
      '[aria-label^=Proposal] .words',
      '.code del',
      '.code ins',
      '.history',
    ],
    ['code', 'a.row', '.given'],
    ['branch', '.changed .tree'],
  ]) {
    await page.goto(`${origin}/#/${route}`)
    for (const part of parts) await shows(page, part, '<img src=x')
    for (const control of ['\u202e', '\x1b'])
      expect(await page.locator('body').textContent()).not.toContain(control)
    expect(await page.locator('.injected, main img, body script').count()).toBe(0)
  }
})

browserTest('Markdown is shown, with no image, no HTML and no link but to the web', async () => {
  const shop = project()
  const entry = await shop.add(
    [
      '# Title',
      '**Bold**, `<i>code</i>` and main.rs, &#x202e;turned.',
      '3. three\n4. four',
      '| a |\n|---|\n| b |',
      '```\n<script>alert(1)</script>\n```',
      '![chart](https://example.com/chart.png) [docs](https://example.com/docs)',
      '[one](javascript:alert(1)) [two](data:text/html,x) [three](/api/change) [four](//example.com) <b>raw</b>',
    ].join('\n\n'),
  )
  const page = await visit((await serve(shop)).link(entry))
  await texts(page, '.text :is(.heading, strong, code, ol[start="3"] li, td, pre)').toEqual([
    ...['Title', 'Bold', '<i>code</i>', 'three', 'four', 'b'],
    '<script>alert(1)</script>\n',
  ])
  const links = await page
    .locator('.text a')
    .evaluateAll((all) => all.map(({ href, relList }) => [href, relList.contains('noreferrer')]))
  expect(links).toEqual([
    ['https://example.com/chart.png', true],
    ['https://example.com/docs', true],
  ])
  await shows(page, '.text', 'docs (example.com)')
  expect(await page.locator('.text :is(img, b, i, script)').count()).toBe(0)
  expect(await page.locator('.text').textContent()).not.toContain('\u202e')
  await page.getByRole('button', { name: 'Plain text' }).click()
  await shows(page, '.text', '**Bold**')
})
