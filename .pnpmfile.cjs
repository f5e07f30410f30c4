// pnpm reads this at each install, including the one that it makes for a git URL.
const { spawnSync } = require('node:child_process')

/** @returns {boolean} Whether this Node has a SQLite of its own, with FTS5. */
function hasBuiltInSqlite() {
  const trial =
    "new (require('node:sqlite').DatabaseSync)(':memory:').exec('CREATE VIRTUAL TABLE t USING fts5(x)')"
  return spawnSync(process.execPath, ['-e', trial]).status === 0
}

/**
 * @param {{ onlyBuiltDependencies?: string[], ignoredBuiltDependencies?: string[] }} config
 * @returns {object} The config, which compiles better-sqlite3 only where it is needed or asked for.
 */
function updateConfig(config) {
  const { MOOT_COMPILE_SQLITE } = process.env
  const isWanted = MOOT_COMPILE_SQLITE || !hasBuiltInSqlite()
  config[isWanted ? 'onlyBuiltDependencies' : 'ignoredBuiltDependencies']?.push('better-sqlite3')
  return config
}

module.exports = { hasBuiltInSqlite, hooks: { updateConfig } }
