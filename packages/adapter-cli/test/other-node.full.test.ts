import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { NEW_NODE } from '../../../test/support/node.js'
import { BIN, folder, project } from './support/cli.js'

const hasOther = NEW_NODE !== undefined && NEW_NODE !== process.execPath
const why = hasOther ? '' : ' (skipped: run on Node 20, with MOOT_TEST_NODE naming Node 24)'

describe.skipIf(!hasOther)(`built under one real Node and run under another${why}`, () => {
  function setUp() {
    const here = project()
    const env = { XDG_CACHE_HOME: folder(), MOOT_HOOK_SECONDS: '60' }
    const other = (line, input?) => here.shell(`"${NEW_NODE}" "${BIN}" ${line}`, { env, input })
    return { ...here, env, other }
  }

  test('F17: each finds what the other wrote, on one index, and neither warns', () => {
    const { spawn, env, other } = setUp()
    expect(spawn(['write', 'db', 'Written by the builder.'], { env }).status).toBe(0)
    expect(other('write db "Written by the other."').status).toBe(0)
    for (const { out, err } of [
      other('search written --json'),
      spawn(['search', 'written', '--json'], { env }),
    ]) {
      expect(JSON.parse(out).hits).toHaveLength(2)
      expect(err).toBe('')
    }
    const files = readdirSync(env.XDG_CACHE_HOME, { recursive: true })
    expect(files.filter((name) => /index-0\d+-.*\.db$/.test(name))).toHaveLength(1)
  })

  test('a hook prints no deprecation warning, even when they are asked for', () => {
    const { root, spawn, env, other } = setUp()
    spawn(['write', 'db', 'We deploy on Fridays.'], { env })
    Object.assign(env, { NODE_OPTIONS: '--pending-deprecation' })
    const call = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'a', cwd: root })
    expect(other('hook claude', call)).toEqual({
      status: 0,
      out: expect.stringContaining('Fridays'),
      err: '',
    })
  })

  test('a command keeps a code cache for that Node, and replaces a damaged one', () => {
    const { env, other } = setUp()
    expect(other('search anything').status).toBe(0)
    const code = join(env.XDG_CACHE_HOME, 'mootbook/code')
    const file = join(code, readdirSync(code)[0], 'program.cjs')
    const whole = readFileSync(file)
    expect(other('search anything').status).toBe(0)
    expect(readFileSync(file).equals(whole)).toBe(true)

    // A crash can leave a file of zeros, whose two halves still agree.
    for (const damaged of [Buffer.from(whole).fill(0xff, 100, 50_000), Buffer.alloc(whole.length)]) {
      writeFileSync(file, damaged)
      expect(other('search anything').status).toBe(0)
      expect(readFileSync(file).equals(damaged)).toBe(false)
    }
  })
})
