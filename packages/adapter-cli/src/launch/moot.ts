#!/usr/bin/env node
import { CODE_CACHE, HOOK_CACHE, loadBundle } from './bundle.js'

loadBundle(process.argv[2] === 'hook' ? HOOK_CACHE : CODE_CACHE)
  .run(process.argv.slice(2))
  .then((status) => {
    process.exitCode = status
  })
