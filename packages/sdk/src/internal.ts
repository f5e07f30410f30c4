// For Mootbook's own adapters, which set projects up, check them and keep them open. It may change in any release.

export { expandHome, userDir } from '@mootbook/store-jsonl/system'
export { gitLine, gitList } from './citations/git.js'
export { OWN_KB } from './config/fields.js'
export { CONFIG_VERSION } from './config/json-file.js'
export { DEFAULT_STORE, resolveKbs } from './config/kb.js'
export { notebookOf, notebooksFor, saveNotebook } from './config/notebook.js'
export { readProjectConfig } from './config/project.js'
export { readUserConfig, type UserConfig } from './config/user.js'
export { contentsOf, planStore, type StorePlan } from './init-project.js'
export { findRoot, realFolder } from './root.js'
export { settingsStamp } from './settings-stamp.js'
