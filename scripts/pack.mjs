// `npm run pack`: builds, and packs each package and the one that holds them all into tarballs/.
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { assemble } from './all-in-one.mjs'
import { manifestIn, packageFolders, root, run, setUp } from './workspace.mjs'

const tarballs = join(root, 'tarballs')

setUp()
assemble()
rmSync(tarballs, { recursive: true, force: true })
mkdirSync(tarballs)
const filters = packageFolders().map((folder) => `--filter ${manifestIn(folder).name}`)
// pnpm turns `workspace:` ranges into versions, and adds the licence file.
run(`pnpm ${filters.join(' ')} pack --pack-destination tarballs`, { quiet: true })
run('npm pack --ignore-scripts --pack-destination tarballs', { quiet: true })
renameSync(join(tarballs, `mootbook-${manifestIn(root).version}.tgz`), join(tarballs, 'mootbook.tgz'))
for (const name of readdirSync(tarballs)) console.log(join(tarballs, name))
