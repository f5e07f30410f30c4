import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { writeSite } from '@mootbook/adapter-web'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folder, project, put } from './support/project.js'

const write = ({ root }, out, options = {}) => writeSite({ dir: root, out, onWarning() {}, ...options })
const dataIn = (out) => readFileSync(join(out, 'data.js'), 'utf8')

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
