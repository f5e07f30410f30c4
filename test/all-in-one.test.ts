import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { neededDependencies } from '../scripts/all-in-one.mjs'

test("the root's dependencies are those of the packages that it holds", () => {
  const needed = neededDependencies()
  expect(Object.keys(manifest.dependencies).sort()).toEqual([...new Set(needed.map(([name]) => name))].sort())
  // The root takes a version that one package pins and another only asks for.
  for (const [name, range] of needed)
    expect([range, range.replace('^', '')], name).toContain(manifest.dependencies[name])
})

test('npm can read the root manifest', () => {
  expect(JSON.stringify(manifest)).not.toContain('workspace:')
})
