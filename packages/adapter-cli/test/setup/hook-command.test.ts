import { describe, expect, test } from 'vitest'
import { setup } from '../support/setup.js'
import { FILES, testShell } from './shells.js'

describe('F46 in sh', () => testShell('sh'))

describe('F46 hooks that are bare calls, as init first wrote them', () => {
  function makeBare(p, command) {
    for (const file of [...Object.values(FILES), '.moot/init.json']) {
      const text = p.read(file).replace(/,\s*"(commandWindows|powershell)": ?"[^"]*"/g, '')
      p.put(
        file,
        text.replace(
          /("command": ?")(?:\\.|[^"])*hook (\w+)(?!\w| --)(?:\\.|[^"])*/g,
          `$1${command} hook $2`,
        ),
      )
    }
  }

  test.each(['moot', './bin/memory'])(
    'doctor names those that run %s, and init mends them',
    async (command) => {
      const p = setup({ [FILES.claude]: '{ "hooks": { "Notification": [] } }' })
      const before = p.snapshot()
      await p.ok('init', '--host', 'all', '--command', command)
      const fresh = p.snapshot()
      const faults = async () =>
        (await p.doctor()).found.filter((line) => /^fault.*has no moot.*Run: moot init/.test(line))
      const settings = () => Object.values(FILES).map(p.settings)
      const wanted = settings()
      makeBare(p, command)
      expect(await faults()).toHaveLength(6)
      await p.ok('init')
      expect([await faults(), settings(), (await p.json('init')).changed]).toEqual([[], wanted, false])
      expect(p.snapshot()[FILES.claude]).toBe(fresh[FILES.claude])
      await p.ok('init', '--undo')
      expect(p.snapshot()).toEqual(before)
    },
  )

  test('a time-out that was changed by hand stays', async () => {
    const p = setup()
    await p.ok('init', '--host', 'all')
    const wanted = p.read(FILES.gemini).replaceAll('10000', '30000')
    p.put(FILES.gemini, wanted)
    makeBare(p, 'moot')
    await p.ok('init')
    expect([p.settings(FILES.gemini), (await p.json('init')).changed]).toEqual([JSON.parse(wanted), false])
  })
})
