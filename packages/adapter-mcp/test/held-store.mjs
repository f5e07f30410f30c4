import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { createMemoryDriver, defineStore } from '@mootbook/core'

/** A store whose append is still under way when the process gets `settings.signal`. It reports on standard error. */
export function openStore({ settings, author, agent }) {
  const driver = createMemoryDriver()
  const append = async (...args) => {
    const signalled = once(process, settings.signal)
    console.error('holding')
    // Waiting for a signal does not keep a process alive.
    const alive = setInterval(() => {}, 1000)
    await signalled
    clearInterval(alive)
    await setTimeout(100)
    const result = await driver.append(...args)
    console.error('appended')
    return result
  }
  return defineStore({ ...driver, append, close: () => console.error('closed') }, { author, agent })
}
