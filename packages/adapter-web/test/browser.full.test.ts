// The page in a real Chromium. These are one test file, so that they share one browser.

import './browser/page.js'
import './browser/changes.js'
import './browser/jobs.js'
import './browser/reading.js'
import './browser/markup.js'
import './browser/site.js'
import './browser/stores.js'
