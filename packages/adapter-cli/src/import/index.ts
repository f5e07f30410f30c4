// SHIM
export {}
