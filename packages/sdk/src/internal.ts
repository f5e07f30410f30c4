// SHIM
export { BUILT_IN_STORES } from './config/built-in.js'
export { OWN_KB, readUserConfig } from './config/read.js'
export { findRoot } from './config/root.js'
export { openBuiltIn } from './config/stores.js'
export { findNamedModule as moduleNamed } from './config/third-party.js'
export { hostAgent } from './project/host-agent.js'
export function checkThrowaway(_store: string, _settings: object): void {}
