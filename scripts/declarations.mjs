// Writes each package's declaration files. One run of the compiler serves all, which is far quicker than one for each.
import { rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { rollup } from 'rollup'
import { dts } from 'rollup-plugin-dts'
import { findSource, manifestIn, packageFolders, root, run } from './workspace.mjs'

const emitted = join(root, '.turbo/declarations')
/** These are not published, so their types are copied in. */
const PRIVATE = /^@mootbook\/(node|log)(\/|$)/

/**
 * @param {string} specifier One of our packages' entries.
 * @returns {string} The file that the compiler wrote for it.
 */
function findEmitted(specifier) {
  return join(emitted, relative(root, findSource(specifier) ?? specifier)).replace(/\.ts$/, '.d.ts')
}

rmSync(emitted, { recursive: true, force: true })
run('tsc -p tsconfig.build.json', { quiet: false })

for (const folder of packageFolders()) {
  const { name, exports = {} } = manifestIn(folder)
  const entries = Object.values(exports).flatMap(({ types }) => types?.match(/([\w-]+)\.d\.ts$/)?.[1] ?? [])
  if (entries.length === 0) continue
  const bundle = await rollup({
    input: Object.fromEntries(entries.map((entry) => [entry, findEmitted(`${name}/${entry}`)])),
    external: (id, _, isResolved) => !isResolved && /^[@a-z][^:]|^node:/i.test(id) && !PRIVATE.test(id),
    treeshake: { moduleSideEffects: false },
    plugins: [{ name: 'private', resolveId: (id) => (PRIVATE.test(id) ? findEmitted(id) : null) }, dts()],
  })
  await bundle.write({
    dir: join(folder, 'dist'),
    entryFileNames: '[name].d.ts',
    chunkFileNames: '[name]-[hash].d.ts',
  })
}
