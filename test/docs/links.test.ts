import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import Slugger from 'github-slugger'
import { expect, test } from 'vitest'
import { PACKAGES, PAGES, parsePage, ROOT, readPage } from './pages.js'

const plainText = ({ tokens, text }) => (tokens ? tokens.map(plainText).join('') : text)

function anchorsOf(page) {
  const slugger = new Slugger()
  return page.ofType('heading').map((heading) => slugger.slug(plainText(heading)))
}

function linksOf(page) {
  const relative = page.ofType('link', 'image').filter(({ href }) => !/^[a-z]+:/i.test(href))
  return relative.map(({ href }) => {
    const [path, anchor] = href.split('#').map(decodeURIComponent)
    return { href, anchor, target: path ? posix.join(posix.dirname(page.name), path) : page.name }
  })
}

function brokenLinks(page) {
  const isBroken = ({ target, anchor }) => {
    if (target !== page.name && !existsSync(join(ROOT, target))) return true
    if (anchor === undefined || !target.endsWith('.md')) return false
    return !anchorsOf(target === page.name ? page : readPage(target)).includes(anchor)
  }
  return linksOf(page)
    .filter(isBroken)
    .map(({ href }) => href)
}

test.each(PAGES.map((page) => [page.name, page]))('the links of %s lead somewhere', (_, page) => {
  expect(brokenLinks(page)).toEqual([])
})

test('every page of the manual can be reached from the README', () => {
  const reached = new Set(['README.md'])
  for (const name of reached)
    for (const page of PAGES)
      if (page.name === name) for (const { target } of linksOf(page)) reached.add(target)
  expect(
    PAGES.map(({ name }) => name).filter((name) => name.startsWith('docs/') && !reached.has(name)),
  ).toEqual([])
})

test.each(PACKAGES)('%s has a README', (name) => {
  expect(PAGES.map((page) => page.name)).toContain(`packages/${name}/README.md`)
})

test('a missing file or heading is caught', () => {
  const text =
    '# `moot` here\n\n[a](#moot-here) [b](#gone) [c](gone.md) [d](cli.md#gone) [e](cli.md#commands)'
  expect(brokenLinks(parsePage('docs/wrong.md', text))).toEqual(['#gone', 'gone.md', 'cli.md#gone'])
})
