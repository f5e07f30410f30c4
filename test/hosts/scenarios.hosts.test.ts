import { describe, test } from 'vitest'
import { HOSTS, WHY_SKIPPED } from './support/hosts.js'
import { setUpMachine } from './support/machine.js'
import { SCENARIOS } from './support/scenarios.js'

describe.concurrent.skipIf(WHY_SKIPPED)(
  `in real hosts${WHY_SKIPPED ? ` (skipped: ${WHY_SKIPPED})` : ''}`,
  () => {
    for (const host of HOSTS)
      for (const [name, { title, appliesTo, run }] of Object.entries(SCENARIOS))
        if (appliesTo?.(host) ?? true)
          test(`${host.name} ${name}: ${title}`, async ({ expect, onTestFinished }) =>
            run(host, await setUpMachine(host, onTestFinished), expect))
  },
)
