// `npm run pack`: builds, and packs each package and the one that holds them all into tarballs/.
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { assemble } from './all-in-one.mjs'
import { manifestIn, packageFolders, root, run, setUp } from './workspace.mjs'

const tarballs = join(root, 'tarballs')

setUp({ declarations: true })
assemble()
rmSync(tarballs, { recursive: true, force: true })
mkdirSync(tarballs)
const filters = packageFolders().map((folder) => `--filter ${manifestIn(folder).name}`)
// pnpm turns `workspace:` ranges into versions, and adds the licence file.
run(`pnpm ${filters.join(' ')} pack --pack-destination tarballs`, { quiet: true })

// The root is packed from a copy without its scripts, which npm 12 would ask each user to approve.
const copy = join(tarballs, 'mootbook')
for (const part of ['dist', 'LICENSE', 'README.md'])
  cpSync(join(root, part), join(copy, part), { recursive: true })
const manifest = {
  ...manifestIn(root),
  scripts: undefined,
  devDependencies: undefined,
  packageManager: undefined,
}
writeFileSync(join(copy, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
run('npm pack ./tarballs/mootbook --pack-destination tarballs', { quiet: true })
rmSync(copy, { recursive: true })
renameSync(join(tarballs, `mootbook-${manifestIn(root).version}.tgz`), join(tarballs, 'mootbook.tgz'))
for (const name of readdirSync(tarballs)) console.log(join(tarballs, name))
