#!/usr/bin/env node
import { loadBundle } from './bundle.js'

loadBundle()
  .run(process.argv.slice(2))
  .then((status) => {
    process.exitCode = status
  })
