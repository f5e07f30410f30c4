export type { ViewOptions } from './server.js'
export { type ServeOptions, serveView, type ViewServer } from './server.js'
export { type SiteOptions, type WrittenSite, writeSite } from './site.js'
