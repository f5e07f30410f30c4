// The licences of bundled libraries ask that their notices go along with the code.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/
/**
 * Libraries that are published with others built in, which esbuild cannot see.
 * @type {Record<string, string[]>}
 */
const INLINED = { '@dagrejs/dagre': ['@dagrejs/graphlib'] }

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on.`)
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim())
  return [`${name} ${version} (${license})`, ...texts].join('\n\n')
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function inlinedIn(folder) {
  const manifest = resolve(folder, 'package.json')
  const { name } = JSON.parse(readFileSync(manifest, 'utf8'))
  return (INLINED[name] ?? []).flatMap(
    (inner) => PACKAGE_FOLDER.exec(createRequire(manifest).resolve(inner).replaceAll('\\', '/')) ?? [],
  )
}

/**
 * An esbuild plugin that writes the licence of each library in the bundle to `file`.
 * @param {string} file
 * @returns {NonNullable<import('tsup').Options['esbuildPlugins']>[number]}
 */
export function notices(file) {
  return {
    name: 'notices',
    setup(build) {
      build.initialOptions.metafile = true
      build.onEnd(({ metafile }) => {
        if (!metafile) return
        const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
        const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []))
        if (folders.size === 0) return
        const heading = 'The files in this folder hold code from these libraries.'
        const parts = [
          heading,
          ...new Set(
            [...folders]
              .flatMap((folder) => [folder, ...inlinedIn(folder)])
              .map(noticeOf)
              .sort(),
          ),
        ]
        mkdirSync(resolve(file, '..'), { recursive: true })
        writeFileSync(file, `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`)
      })
    },
  }
}
