// How the sdk opens this store from a config.
import { type MemoryStore, MootError, type StoreContext, type StoreModule } from '@mootbook/core'
import * as v from 'valibot'
import { LAYOUTS, type LayoutName, logFolder } from './format.js'
import { createJsonlStore } from './store.js'

export const settingsSchema: StoreModule['settingsSchema'] = {
  layout: {
    schema: v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(LAYOUTS)),
    expected: `one of: ${LAYOUTS.join(', ')}`,
  },
}

export function openStore(context: StoreContext<{ layout?: LayoutName }>): MemoryStore {
  const { kb, owner, settings, configFile } = context
  const { layout } = settings
  if (layout === 'gnosis' && owner !== 'user' && kb !== 'project')
    throw new MootError('BAD_CONFIG', `${configFile}: only the KB "project" can use the Gnosis layout.`)
  return createJsonlStore({ ...context, layout, logDir: logFolder(context) })
}
