import { readFileSync } from 'node:fs'

/** The page as it was built. The path holds from the source and from the bundle. */
export function asset(
  name: 'live.js' | 'site.js' | 'page.css' | 'icon.svg' | 'THIRD-PARTY-NOTICES.txt',
): Buffer {
  return readFileSync(new URL(`../dist/page/${name}`, import.meta.url))
}

/** Nothing inline, nothing from elsewhere, and no string may become markup or script. */
export function policy(connect: "'self'" | "'none'"): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ')
}

/** By this a folder is known to hold a site of ours. */
export const GENERATOR = '<meta name="generator" content="Mootbook">'

/** It holds no word of the memory. Scripts are classic and paths relative, as file:// and a sub-path need. */
export function shell(scripts: readonly string[], csp: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${csp}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<meta http-equiv="x-dns-prefetch-control" content="off">
<title>Mootbook</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="page.css">
${scripts.map((name) => `<script defer src="${name}"></script>`).join('\n')}
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`
}
