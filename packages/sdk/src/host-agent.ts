// SHIM
export * from './project/host-agent.js'
