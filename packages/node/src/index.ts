// SQLite and the commands of a review are entries of their own, so that a search loads only what it uses.
export * from './copies.js'
export * from './files.js'
export * from './git.js'
export * from './repository.js'
export * from './system.js'
export * from './text.js'
