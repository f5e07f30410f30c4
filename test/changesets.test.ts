import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGES, ROOT } from './support/install.js'

const folder = join(ROOT, '.changeset')
const BUMP = `\\n*['"]@mootbook/(${PACKAGES.join('|')})['"]: (major|minor|patch)\\n+`

// Biome would turn the front matter into a heading, so biome.json leaves this folder out.
test('each changeset names packages of ours in its front matter', () => {
  const files = readdirSync(folder).filter((name) => name.endsWith('.md'))
  const isSound = (name) =>
    new RegExp(`^---\\n(${BUMP})+---\\n`).test(readFileSync(join(folder, name), 'utf8'))
  expect(files.filter((name) => !isSound(name))).toEqual([])
})
