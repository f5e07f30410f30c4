export { safe, safeJson, safeLine } from '@mootbook/core'
