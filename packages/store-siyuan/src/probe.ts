import type { Health } from '@mootbook/core'
import type { Kernel } from './kernel/kernel.js'

export async function probe(kernel: Kernel): Promise<Health> {
  kernel.reopen()
  const version = await kernel.version()
  const { id, name } = await kernel.notebook()
  const objection = kernel.objection(version)
  return objection
    ? { state: 'problem', message: objection }
    : {
        state: 'ready',
        message: `SiYuan ${version} at ${kernel.url}, notebook ${JSON.stringify(name)} (${id})`,
      }
}
