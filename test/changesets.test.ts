import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGES, ROOT } from '../packages/test-install.js'

const folder = join(ROOT, '.changeset')
const BUMP = `\\n*['"]@mootbook/(${PACKAGES.join('|')})['"]: (major|minor|patch)\\n+`

// A Markdown formatter can turn the front matter into a heading, which would show only at a release.
test('each changeset names packages of ours in its front matter', () => {
  const files = readdirSync(folder).filter((name) => name.endsWith('.md'))
  const isSound = (name) =>
    new RegExp(`^---\\n(${BUMP})+---\\n`).test(readFileSync(join(folder, name), 'utf8'))
  expect(files.filter((name) => !isSound(name))).toEqual([])
})
