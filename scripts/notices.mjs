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
 * Libraries that keep their licence in an unusual place.
 * @type {Record<string, string[]>}
 */
const LICENCE_FILES = {
  '@guanmingchiu/sqlparser-ts': ['wasm/LICENSE'],
  'pg-types': ['README.md'],
  pgpass: ['README.md'],
}
const BEFORE_LICENCE = /^#.*\n## license\n/is

/**
 * @param {string} folder
 * @returns {string}
 */
function readNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const files =
    LICENCE_FILES[name] ?? readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on.`)
  const texts = files.map((file) =>
    readFileSync(join(folder, file), 'utf8').replace(BEFORE_LICENCE, '').trim(),
  )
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
 * Writes the licence of each library among a bundle's sources to `file`, if there is any.
 * @param {string} file
 * @param {string[]} sources
 * @returns {void}
 */
export function writeNotices(file, sources) {
  const folders = [...new Set(sources.flatMap((source) => PACKAGE_FOLDER.exec(source) ?? []))]
  if (folders.length === 0) return
  const texts = new Set(
    folders
      .flatMap((folder) => [folder, ...inlinedIn(folder)])
      .map(readNotice)
      .sort(),
  )
  const parts = ['The files in this folder hold code from these libraries.', ...texts]
  mkdirSync(resolve(file, '..'), { recursive: true })
  writeFileSync(file, `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`)
}

/**
 * An esbuild plugin that calls `writeNotices`.
 * @param {string} file
 * @returns {NonNullable<import('tsup').Options['esbuildPlugins']>[number]}
 */
export function notices(file) {
  return {
    name: 'notices',
    setup(build) {
      build.initialOptions.metafile = true
      build.onEnd(({ metafile }) =>
        writeNotices(
          file,
          Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs)),
        ),
      )
    },
  }
}
