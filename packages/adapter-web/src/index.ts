export type { ViewOptions } from './options.js'
export { type ServeOptions, serveView, type ViewServer } from './server/serve.js'
export { type SiteOptions, type WrittenSite, writeSite } from './site/write-site.js'
