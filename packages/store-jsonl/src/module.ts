// How the sdk opens this store from a config.
import { defineStore, type MemoryStore, MootError, type StoreContext, type StoreModule } from '@mootbook/core'
import { createJsonlDriver, LAYOUTS, type LayoutName } from '@mootbook/log'
import * as v from 'valibot'

export const settingsSchema: StoreModule['settingsSchema'] = {
  layout: {
    schema: v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(LAYOUTS)),
    expected: `one of: ${LAYOUTS.join(', ')}`,
  },
}

export function openStore(context: StoreContext<{ layout?: LayoutName }>): MemoryStore {
  const { kb, owner, settings, configFile } = context
  const { layout } = settings
  if (owner === 'user' || kb === 'project')
    return defineStore(createJsonlDriver({ ...context, layout }), context)
  if (layout === 'gnosis')
    throw new MootError('BAD_CONFIG', `${configFile}: only the KB "project" can use the Gnosis layout.`)
  return defineStore(createJsonlDriver({ ...context, logDir: `.moot/kbs/${kb}` }), context)
}
