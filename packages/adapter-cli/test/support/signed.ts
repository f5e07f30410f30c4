import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { project } from './cli.js'

/** A project with a signed KB. What `seed` and `add` write is signed by another key than the CLI's, also named ann. */
export function signedProject() {
  const p = project()
  p.put('.moot/config.json', { version: 1, kbs: { project: { store: 'claims' } } })
  const dir = join(p.root, '.moot/claims')
  const segments = () => (existsSync(dir) ? readdirSync(dir).map((name) => join(dir, name)) : [])
  const lines = () => segments().flatMap((file) => readFileSync(file, 'utf8').split('\n').filter(Boolean))
  const rewrite = (change) => {
    for (const file of segments()) writeFileSync(file, change(readFileSync(file, 'utf8')))
  }
  return {
    ...p,
    lines,
    rewrite,
    eventWith: (text) => JSON.parse(lines().find((line) => line.includes(text))).id,
    drop: (text) => rewrite((all) => all.replace(new RegExp(`^.*${text}.*\n`, 'gm'), '')),
  }
}

/** The error of a command that must fail with this exit status. */
export async function failure(p, status, ...args) {
  const result = await p.run(['--json', ...args])
  expect(result.status, `${args.join(' ')}: ${result.out}`).toBe(status)
  return JSON.parse(result.out).error
}
