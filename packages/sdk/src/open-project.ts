// SHIM
import { type Kb, writeRule } from './config/kbs.js'

export * from './project/open.js'
export const adviceOn = (kb: Kb): string => writeRule(kb).advice
